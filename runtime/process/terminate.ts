import { invalidateProcessTable } from '../os/process-table.ts';
import type { ProcessTree } from '../os/process-tree.ts';
import { getMonotonicTime, waitForImmediate, waitForTimeout } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { createForwardingFilter } from './forward-signal.ts';

/** The time from SIGTERM to SIGKILL for a cancellation that no signal caused, unless `kill-timeout` is set. */
export const DEFAULT_KILL_TIMEOUT_MS = 2000;
const MAX_POLL_INTERVAL_MS = 40;
const SIGINT_MASK = 0b10;

/** Terminates the processes of `tree` after the task was cancelled, and waits until its child is reaped. */
export async function terminateProcessTree(
  { run, task, killTimeout }: Context,
  tree: ProcessTree,
): Promise<void> {
  // A descendant missing from the cached process table could not be found after its parent exits.
  // Yielding lets tasks that are cancelled together share one read of the table.
  invalidateProcessTable();
  await waitForImmediate();
  const signal = task.cause === 'cancelled' ? undefined : run.signal;
  let deadline = getMonotonicTime() + (killTimeout ?? (signal ? Infinity : DEFAULT_KILL_TIMEOUT_MS));
  // A duplicate that arrived before this point, as from `timeout`, is not a second signal.
  let isSignalRepeated = false;
  const stopListening = task.onCancel((_, forced) => (isSignalRepeated ||= forced));
  const waitUntil = async (isDone: () => boolean): Promise<void> => {
    for (
      let interval = 1;
      getMonotonicTime() < deadline;
      interval = Math.min(interval * 2, MAX_POLL_INTERVAL_MS)
    ) {
      await Promise.race([
        waitForTimeout(interval),
        ...(tree.hasChildExited ? [] : [tree.child.termination]),
      ]);
      if (isDone() || isSignalRepeated) return;
    }
  };
  const sendSigterm = (): void => {
    tree.signal('SIGTERM');
    // A stopped process handles no signal until it is continued.
    tree.signal('SIGCONT');
  };
  try {
    if (signal === 'SIGINT' || signal === 'SIGQUIT') {
      if (signal === 'SIGINT') tree.signal(signal, createForwardingFilter(signal));
      else tree.signalCommand(signal, createForwardingFilter(signal));
      await waitUntil(() => tree.hasChildExited);
      if (signal === 'SIGINT' && tree.hasChildExited) {
        // A shell's background jobs ignore SIGINT. Any other descendant is already handling it.
        tree.signal('SIGTERM', (entry) => Boolean(entry && entry.ignoredSignals & SIGINT_MASK));
        await waitUntil(() => tree.hasExited);
      }
      if (isSignalRepeated) deadline = getMonotonicTime() + (killTimeout ?? DEFAULT_KILL_TIMEOUT_MS);
      isSignalRepeated = false;
    }
    sendSigterm();
    await waitUntil(() => tree.hasExited);
    tree.signal('SIGKILL');
    await tree.child.termination;
    // SIGKILL is asynchronous, and has no effect on another user's process.
    deadline = getMonotonicTime() + DEFAULT_KILL_TIMEOUT_MS;
    if (!tree.hasExited) await waitUntil(() => tree.hasExited);
  } finally {
    stopListening();
  }
}
