import { Failure } from '../base/failure.ts';
import { processState } from '../base/process-state.ts';
import type { Site } from '../base/site.ts';
import { getMonotonicTime, waitForImmediate } from '../os/timers.ts';
import type { Context } from './context.ts';

/** The cause of a cancellation, which is also its failure's message. Listed in ascending priority. */
const CANCELLATION_CAUSES = [
  'cancelled',
  'timed out',
  'interrupted',
  'terminated',
  'hung up',
  'quit',
  'aborted',
] as const;

export type CancellationCause = (typeof CANCELLATION_CAUSES)[number];

export interface TaskOptions {
  /** A worker, or a subtask of one. */
  readonly background?: boolean;
  /** Set for a cleanup, which ignores its parent's cancellation unless that is forced. */
  readonly shielded?: boolean;
}

const CHECKPOINTS_PER_POLL = 64;
const YIELD_INTERVAL_MS = 4;

/** A thread of control. Tasks form a tree, and cancellation propagates to descendants. */
export class Task {
  /** `$STATUS`. */
  status = 0;
  cause: CancellationCause | undefined = undefined;
  /** The number of checkpoints until the next `pollTask`. */
  checkpointsUntilPoll = CHECKPOINTS_PER_POLL;
  readonly background: boolean;
  /** Called by `finish`. It closes the directory handles that only this task retained. */
  onFinish: (() => void) | undefined = undefined;
  private backpressure: Promise<void> | undefined = undefined;
  private listeners: Set<(cause: CancellationCause, forced: boolean) => void> | undefined = undefined;
  private readonly detachFromParent: (() => void) | undefined;

  constructor(
    readonly parent?: Task | undefined,
    { background, shielded }: TaskOptions = {},
  ) {
    this.background = background ?? parent?.background ?? false;
    if (!shielded) this.cause = parent?.cause;
    this.detachFromParent = parent?.onCancel((cause, forced) => {
      if (forced || !shielded) this.cancel(cause, forced);
    });
  }

  /** Removes this task from the tree after it has ended. */
  finish(): void {
    this.detachFromParent?.();
    this.onFinish?.();
  }

  /** `forced` is set only for a repeated signal, and cancels shielded tasks too. */
  cancel(cause: CancellationCause, forced = false): void {
    if (!this.cause || CANCELLATION_CAUSES.indexOf(cause) > CANCELLATION_CAUSES.indexOf(this.cause))
      this.cause = cause;
    this.checkpointsUntilPoll = 0;
    for (const listener of [...(this.listeners ?? [])]) listener(this.cause, forced);
  }

  /** Calls `listener` on each later cancellation. Call the result to remove it. */
  onCancel(listener: (cause: CancellationCause, forced: boolean) => void): () => void {
    const listeners = (this.listeners ??= new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  throwIfCancelled(at: Site | undefined): void {
    if (this.cause) throw createCancellationFailure(this.cause, at);
  }

  /** Waits for `event`, but rejects as soon as the task is cancelled. */
  wait<T>(event: Promise<T>, at: Site | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const rejectAsCancelled = (cause: CancellationCause): void => {
        stopListening();
        reject(createCancellationFailure(cause, at));
      };
      const stopListening = this.onCancel(rejectAsCancelled);
      event.then(resolve, reject).then(stopListening);
      if (this.cause) rejectAsCancelled(this.cause);
    });
  }

  /** Applies backpressure from a sink: the task pauses at its next checkpoint until `drained` resolves. */
  throttle(drained: Promise<void>): void {
    this.backpressure = drained;
    this.checkpointsUntilPoll = 0;
  }

  /** Waits until the sink that last throttled the task has drained. Returns undefined if none did. */
  waitForDrain(at: Site): Promise<void> | undefined {
    const { backpressure } = this;
    this.backpressure = undefined;
    return backpressure && this.wait(backpressure, at);
  }
}

const STATUS_BY_CAUSE: Partial<Record<CancellationCause, number>> = {
  terminated: 143,
  'hung up': 129,
  quit: 131,
};

export function createCancellationFailure(cause: CancellationCause, at: Site | undefined): Failure {
  return new Failure(cause, at, { status: STATUS_BY_CAUSE[cause] ?? 130 });
}

/** Called in each loop iteration while `run.mustYield`. Periodically checks for cancellation and yields. */
export function runCheckpoint(cx: Context, at: Site): Promise<void> | undefined {
  return --cx.task.checkpointsUntilPoll > 0 ? undefined : pollTask(cx, at);
}

function pollTask({ run, task }: Context, at: Site): Promise<void> | undefined {
  task.throwIfCancelled(at);
  task.checkpointsUntilPoll = CHECKPOINTS_PER_POLL;
  if (!run.mustYield) return undefined;
  const drained = task.waitForDrain(at);
  if (!isYieldOverdue()) return drained;
  return (drained ? drained.then(waitForImmediate) : waitForImmediate()).then(() => {
    recordPoll();
    task.throwIfCancelled(at);
  });
}

/** Resolves once the event loop has polled, and so has dispatched the signals caught before this call. */
export function pollEventLoop(): Promise<void> {
  return waitForImmediate().then(waitForImmediate).then(recordPoll);
}

/** Like `pollEventLoop`, but only if `YIELD_INTERVAL_MS` has passed since the last `recordPoll`. */
export function pollIfOverdue(): Promise<void> | undefined {
  return isYieldOverdue() ? pollEventLoop() : undefined;
}

function isYieldOverdue(): boolean {
  return getMonotonicTime() - (processState.lastYieldTime ?? 0) >= YIELD_INTERVAL_MS;
}

/** Records that the event loop has just polled. */
export function recordPoll(): void {
  processState.lastYieldTime = getMonotonicTime();
}
