/**
 * Timers and a clock that work under a host's fake timers. Vitest, Jest and Sinon replace the global timer
 * functions, their counterparts in `node:timers` and `node:timers/promises`, `Date`, `performance` and
 * `process.hrtime`, possibly before this module loads. They do not replace `scheduler` or `process.uptime`.
 */
import { memoize } from '../base/memoize.ts';

/** Node's timers fire at once if their delay exceeds 32 bits, which is about 24 days. */
export const MAX_TIMER_DELAY_MS = 0x7fff_ffff;

interface WaitOptions {
  readonly ref?: boolean;
  readonly signal?: AbortSignal;
}

interface Scheduler {
  wait(milliseconds: number, options?: WaitOptions): Promise<void>;
  yield(): Promise<void>;
}

const getScheduler = /* @__PURE__ */ memoize(
  (): Scheduler => process.getBuiltinModule('node:timers/promises').scheduler,
);

/** Resolves in the next check phase of the event loop, like `setImmediate`. */
export function waitForImmediate(): Promise<void> {
  return getScheduler().yield();
}

/** Resolves after `milliseconds`, like `setTimeout`. */
export function waitForTimeout(milliseconds: number): Promise<void> {
  return getScheduler().wait(milliseconds);
}

/** Calls `callback` after `milliseconds`, and keeps the event loop alive. Calling the result cancels it. */
export function startTimer(callback: () => void, milliseconds: number): () => void {
  const controller = new AbortController();
  const cancel = scheduleCallback(callback, milliseconds, { signal: controller.signal });
  return () => {
    cancel();
    controller.abort();
  };
}

/** Like `startTimer`, for any number of `milliseconds`. */
export function startLongTimer(callback: () => void, milliseconds: number): () => void {
  const remaining = milliseconds - MAX_TIMER_DELAY_MS;
  let cancel: () => void =
    remaining > 0
      ? startTimer(() => (cancel = startLongTimer(callback, remaining)), MAX_TIMER_DELAY_MS)
      : startTimer(callback, milliseconds);
  return () => cancel();
}

/** Like `startTimer`, but does not keep the event loop alive, and is much cheaper to start and cancel. */
export function startUnrefTimer(callback: () => void, milliseconds: number): () => void {
  return scheduleCallback(callback, milliseconds, { ref: false });
}

function scheduleCallback(callback: () => void, milliseconds: number, options: WaitOptions): () => void {
  let pendingCallback: (() => void) | undefined = callback;
  getScheduler()
    .wait(milliseconds, options)
    .then(
      () => pendingCallback?.(),
      // Only an aborted `options.signal` rejects.
      () => undefined,
    );
  return () => (pendingCallback = undefined);
}

/** Milliseconds, with a fraction, since the process started. */
export function getMonotonicTime(): number {
  return process.uptime() * 1000;
}
