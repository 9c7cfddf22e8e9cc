import type { ProcessTree } from '../os/process-tree.ts';
import type { Context } from '../core/context.ts';
import type { Relays } from './relay.ts';
import { terminateProcessTree } from './terminate.ts';

/**
 * For the processes of `tree` that outlive its child and still write to `relays`: relays their output
 * until the run ends, and ends them if the worker that started them is cancelled.
 */
export function adoptBackgroundJobs(cx: Context, tree: ProcessTree, relays: Relays): void {
  const { run, task } = cx;
  let terminated: Promise<void> | undefined;
  const stopListening = task.onCancel(() => {
    if (task.background) terminated ??= terminateProcessTree(cx, tree);
  });
  const removeEndCallback = run.atEnd(async () => {
    await terminated;
    relays.copyAvailable();
    relays.handOver();
    relays.close();
  });
  void relays.continueInBackground().then(async () => {
    stopListening();
    await terminated;
    removeEndCallback();
  });
}
