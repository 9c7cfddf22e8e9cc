/** The options `signal` and `timeout`. Both cancel a task that outlives the call's run. */
import { Failure, TIMEOUT_STATUS, updateFailure } from '../../base/failure.ts';
import type { Task } from '../../core/task.ts';
import { startLongTimer } from '../../os/timers.ts';
import type { ResolvedOptions } from './options.ts';

/** Cancels `task` when `signal` aborts or `timeout` expires, until the result is called. */
export function watchCancellation(task: Task, { signal, timeout }: ResolvedOptions): () => void {
  const abort = (): void => task.cancel('aborted');
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  const cancelTimer = timeout && startLongTimer(() => task.cancel('timed out'), timeout);
  return () => {
    signal?.removeEventListener('abort', abort);
    if (cancelTimer) cancelTimer();
  };
}

/** If `thrown` is the cancellation that `timeout` caused, returns it as `with-timeout` would report it. */
export function describeTimeout(thrown: unknown, task: Task, timeout: number | undefined): unknown {
  if (task.cause !== 'timed out' || !(thrown instanceof Failure)) return thrown;
  // A redirect appends a note to the message of a cancellation.
  const message = thrown.message.replace(/^timed out(?=$|;)/, `timed out after ${timeout} ms`);
  return message === thrown.message ? thrown : updateFailure(thrown, { message, status: TIMEOUT_STATUS });
}
