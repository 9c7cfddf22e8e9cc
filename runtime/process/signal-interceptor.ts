import type { MaybePromise } from '../base/maybe-promise.ts';
import { processState } from '../base/process-state.ts';
import { invalidateProcessTable } from '../os/process-table.ts';
import type { SignalSwitch } from '../os/backend.ts';
import { getMonotonicTime, startUnrefTimer } from '../os/timers.ts';
import { flushOutput } from '../io/descriptor-sink.ts';
import { createForwardingFilter } from './forward-signal.ts';
import { StdioQueues } from '../io/stdio-queues.ts';
import type { FatalSignal, Run } from '../core/run.ts';
import { pollEventLoop, type CancellationCause } from '../core/task.ts';

export const CAUSE_BY_SIGNAL = {
  SIGINT: 'interrupted',
  SIGTERM: 'terminated',
  SIGHUP: 'hung up',
  SIGQUIT: 'quit',
  SIGUSR1: 'terminated',
  SIGUSR2: 'terminated',
} as const satisfies Record<FatalSignal, CancellationCause>;

type HandledSignal = FatalSignal | 'SIGTSTP' | 'SIGWINCH';

const HANDLED_SIGNALS = /* @__PURE__ */ Object.keys(CAUSE_BY_SIGNAL).concat('SIGTSTP', 'SIGWINCH');
/** SIGHUP, SIGINT, SIGQUIT and SIGTERM, then Linux's SIGUSR1, SIGUSR2 and SIGTSTP. SIGWINCH is ignored by default. */
const SWITCHED_SIGNAL_NUMBERS = [1, 2, 3, 15, 10, 12, 20];

const HANDLER_REMOVAL_DELAY_MS = 50;
/** A child that is still running this long after SIGHUP is assumed to have reloaded its configuration. */
const RELOAD_TIMEOUT_MS = 2000;

/**
 * Handles the process's signals while its reference count is positive. At other times they have their default
 * action, since no JavaScript handler can interrupt a synchronous loop. Nor can one interrupt a blocking
 * write, so while the handlers are active, output that would block is queued.
 */
export class SignalInterceptor {
  /** Whether a signal goes to the children, if there are any, instead of cancelling the run. */
  forwardsAllSignals = false;
  /** Whether that includes SIGTSTP, which otherwise stops this process and its descendants. */
  forwardsSigtstp = false;
  #referenceCount = 0;
  #isListening = false;
  /** Defined while the handlers are active. */
  #releaseRun: (() => void) | undefined = undefined;
  #signalSwitch: SignalSwitch | undefined = undefined;
  /** The time of the last `deferHandlerRemoval` call, until its reference is released. */
  #lastDeferralTime: number | undefined = undefined;
  readonly #outputQueues = new StdioQueues(() => this.run.backend);

  constructor(private readonly run: Run) {
    run.beforeExit = () => this.#close();
  }

  acquire(): () => MaybePromise<void> {
    this.#referenceCount++;
    if (!this.#releaseRun) {
      this.#releaseRun = this.run.requireYielding();
      processState.nonBlockingWriter = this.#outputQueues;
      if (this.#isListening) this.#signalSwitch?.restoreHandlers();
      else for (const signal of HANDLED_SIGNALS) process.on(signal, this.#handleSignal);
      this.#isListening = true;
    }
    return this.#release;
  }

  /** Keeps a reference until this has not been called for `HANDLER_REMOVAL_DELAY_MS`. */
  deferHandlerRemoval(): void {
    const isDeferred = this.#lastDeferralTime !== undefined;
    this.#lastDeferralTime = getMonotonicTime();
    if (isDeferred) return;
    const release = this.acquire();
    const releaseIfIdle = (): void => {
      const remaining = this.#lastDeferralTime! + HANDLER_REMOVAL_DELAY_MS - getMonotonicTime();
      if (remaining > 0) return void startUnrefTimer(releaseIfIdle, remaining);
      this.#lastDeferralTime = undefined;
      void release();
    };
    releaseIfIdle();
  }

  readonly forwardSignal = (signal: NodeJS.Signals): void => {
    const filter = createForwardingFilter(signal);
    for (const tree of this.run.children) tree.signalCommand(signal, filter);
  };

  readonly #release = (): MaybePromise<void> => {
    this.#referenceCount--;
    return this.#deactivateIfIdle();
  };

  /**
   * Node drops a signal that was caught but not yet dispatched when its listener is removed. libc can
   * restore the default action while the listeners stay. Without libc, the handlers remain active.
   */
  #deactivateIfIdle(): MaybePromise<void> {
    const releaseRun = this.#releaseRun;
    if (this.#referenceCount > 0 || !releaseRun || !this.#isListening) return undefined;
    this.#signalSwitch ??= this.run.backend?.createSignalSwitch?.(SWITCHED_SIGNAL_NUMBERS);
    if (!this.#signalSwitch) return undefined;
    const drained = this.#outputQueues.waitForAllDrained();
    if (drained) return drained.then(() => this.#deactivateIfIdle());
    this.#releaseRun = undefined;
    processState.nonBlockingWriter = undefined;
    this.#outputQueues.clear();
    this.#signalSwitch.useDefaultActions();
    return pollEventLoop().then(releaseRun);
  }

  /** Writes the queued output, dispatches the pending signals, and restores the default actions. */
  async #close(): Promise<void> {
    flushOutput();
    for (let drained; (drained = this.#outputQueues.waitForAllDrained());) await drained;
    if (this.#releaseRun) await pollEventLoop();
    processState.nonBlockingWriter = undefined;
    this.#isListening = false;
    for (const signal of HANDLED_SIGNALS) process.off(signal, this.#handleSignal);
  }

  readonly #handleSignal = (signal: HandledSignal): void => {
    const { children } = this.run;
    invalidateProcessTable();
    const isForwarded = signal === 'SIGTSTP' ? this.forwardsSigtstp : this.forwardsAllSignals;
    if (isForwarded && children.size > 0) return this.forwardSignal(signal);
    if (signal === 'SIGTSTP') return this.#suspend();
    if (signal === 'SIGINT' || signal === 'SIGTERM' || signal === 'SIGQUIT') return this.#cancel(signal);
    if (signal !== 'SIGWINCH' && children.size === 0) return this.#cancel(signal);
    const deadline = getMonotonicTime() + RELOAD_TIMEOUT_MS;
    const cancelIfBeforeDeadline = (): void => {
      if (getMonotonicTime() < deadline && !this.run.signal) this.#cancel('SIGHUP');
    };
    this.forwardSignal(signal);
    if (signal !== 'SIGHUP') return;
    for (const tree of children) tree.child.termination.then(cancelIfBeforeDeadline, cancelIfBeforeDeadline);
  };

  #cancel(signal: FatalSignal): void {
    const { run } = this;
    const isRepeated = run.signal !== undefined;
    run.signal ??= signal;
    this.#outputQueues.dropWhenStalled();
    run.root.cancel(CAUSE_BY_SIGNAL[run.signal], isRepeated);
  }

  /** Stops this process, and the descendants that the terminal has not stopped, until SIGCONT. */
  #suspend(): void {
    const filter = createForwardingFilter('SIGTSTP');
    // A sandboxed command has a session of its own, where the kernel discards SIGTSTP.
    for (const tree of this.run.children) tree.signal('SIGSTOP', filter);
    flushOutput();
    process.off('SIGTSTP', this.#handleSignal).kill(process.pid, 'SIGTSTP');
    process.on('SIGTSTP', this.#handleSignal);
    if (!this.#releaseRun) this.#signalSwitch?.useDefaultActions();
    for (const tree of this.run.children) tree.signal('SIGCONT', filter);
  }
}
