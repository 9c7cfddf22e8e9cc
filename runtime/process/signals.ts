import type { MaybePromise } from '../base/maybe-promise.ts';
import { processState } from '../base/process-state.ts';
import type { Site } from '../base/site.ts';
import { waitForTimeout } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { readWithoutBlocking } from '../io/non-blocking-input.ts';
import { exitBySignal } from './exit-by-signal.ts';
import type { Run } from '../core/run.ts';
import type { SignalHooks } from '../core/signal-hooks.ts';
import { pollEventLoop } from '../core/task.ts';
import { SignalInterceptor } from './signal-interceptor.ts';

declare module '../base/process-state.ts' {
  interface ProcessState {
    /** The interceptor of the run that owns the process. */
    signalInterceptor?: SignalInterceptor;
  }
}

/** SIGHUP, SIGINT, SIGQUIT and SIGTERM, which have these numbers on every system. */
const TERMINATION_SIGNAL_NUMBERS = [1, 2, 3, 15];
const SIGNAL_DELIVERY_TIMEOUT_MS = 50;
const SIGNAL_HOOKS: SignalHooks = { start: startAsInit, intercept: interceptSignals, exit: exitBySignal };

/**
 * Waits if `status` is that of a termination signal. A child that a signal to the process group has killed
 * may be reaped before this process receives that signal, and its failure must not be recovered from in
 * between.
 */
export function waitForGroupSignal({ run, task }: Context, status: number, at: Site): MaybePromise<void> {
  if (!run.options.ownsProcess || !TERMINATION_SIGNAL_NUMBERS.includes(status - 128)) return undefined;
  return task.wait(waitForTimeout(SIGNAL_DELIVERY_TIMEOUT_MS).then(pollEventLoop), at);
}

/**
 * Call it while there is something to clean up. It sets `run.mustYield`, and a signal then cancels `run`
 * instead of killing the process. Await the returned release callback, and then check for cancellation.
 */
export function interceptSignals(run: Run): () => MaybePromise<void> {
  if (!run.options.ownsProcess) return run.requireYielding();
  return getSignalInterceptor(run).acquire();
}

/** `run` must own the process. */
export function getSignalInterceptor(run: Run): SignalInterceptor {
  return (processState.signalInterceptor ??= new SignalInterceptor(run));
}

/** Called by a program that loops or suspends. Other programs bundle no signal handling, and no cancellable read. */
export function enableSignalHandling(): void {
  processState.signalHooks = SIGNAL_HOOKS;
  processState.readWithoutBlocking = readWithoutBlocking;
}

/** The kernel discards the signals for which process 1 has no handler, and makes it the parent of orphans. */
function startAsInit(run: Run): void {
  if (process.pid !== 1) return;
  interceptSignals(run);
  process.on('SIGCHLD', () => run.backend?.reapOrphans?.());
}

/** Called by a script that suspends in a loop. */
export function enableDeferredHandlerRemoval(): void {
  processState.defersHandlerRemoval = true;
}

/** Keeps the signal handlers active from one child to the next, which avoids switching them for each child. */
export function deferHandlerRemoval(): void {
  if (processState.defersHandlerRemoval) processState.signalInterceptor?.deferHandlerRemoval();
}
