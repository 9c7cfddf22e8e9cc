import type { Site } from '../base/site.ts';
import { ProcessTree } from '../os/process-tree.ts';
import type { Termination } from '../os/backend.ts';
import type { Context } from '../core/context.ts';
import { getBackend } from '../core/backend.ts';
import type { SpawnRequest } from '../core/permission-checker.ts';
import { adoptBackgroundJobs } from './background-jobs.ts';
import { getExitStatus } from './command-failures.ts';
import { flushOutput } from '../io/descriptor-sink.ts';
import { Relays } from './relay.ts';
import { interceptSignals, deferHandlerRemoval, waitForGroupSignal } from './signals.ts';
import { startProcess } from './start-process.ts';
import { pollIfOverdue, recordPoll } from '../core/task.ts';
import { terminateProcessTree } from './terminate.ts';

/**
 * Runs `request` on the streams of `cx`, until it has exited and its output has been relayed. Only
 * `spawnArgv` may call it.
 */
export async function runChild(
  cx: Context,
  name: string,
  request: SpawnRequest,
  at: Site,
): Promise<Termination> {
  const { run, task } = cx;
  const backend = getBackend(run, at);
  const relays = new Relays(cx, backend, at);
  // No command may start after a signal that was caught during synchronous code.
  const polled = run.mustYield && run.options.ownsProcess ? pollIfOverdue() : undefined;
  const release = interceptSignals(run);
  let termination: Termination;
  try {
    if (polled) await polled;
    const input = await cx.stdin.getChildDescriptor(cx, at);
    const output = await relays.getDescriptor(cx.stdout);
    // One descriptor for both keeps the order of what the child writes to them.
    const error = cx.stderr === cx.stdout ? output : await relays.getDescriptor(cx.stderr);
    task.throwIfCancelled(at);
    flushOutput();
    const child = await startProcess(cx, name, request, [input, output, error], at);
    relays.start();
    const tree = new ProcessTree(child, relays.listPipes);
    termination = await waitForChild(cx, tree, relays, at);
    if (relays.isOpen) adoptBackgroundJobs(cx, tree, relays);
  } catch (thrown) {
    relays.close();
    throw thrown;
  } finally {
    deferHandlerRemoval();
    await release();
  }
  task.throwIfCancelled(at);
  if (relays.sinkError) throw relays.sinkError;
  return termination;
}

async function waitForChild(cx: Context, tree: ProcessTree, relays: Relays, at: Site): Promise<Termination> {
  const { run, task } = cx;
  run.children.add(tree);
  try {
    const termination = await task.wait(tree.child.termination, at);
    recordPoll();
    if (relays.isOpen) await task.wait(relays.finish(), at);
    const signalDelivery = waitForGroupSignal(cx, getExitStatus(termination), at);
    if (signalDelivery) await signalDelivery;
    return termination;
  } catch (thrown) {
    await terminateProcessTree(cx, tree);
    relays.copyAvailable();
    throw thrown;
  } finally {
    run.children.delete(tree);
  }
}
