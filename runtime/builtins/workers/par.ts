import { getCallee } from '../../core/calls/apply.ts';
import { runLoop, type Step } from '../../core/calls/iterate.ts';
import { interceptSignals } from '../../process/signals.ts';
import { runCheckpoint, Task } from '../../core/task.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import { isSameShell, type Context } from '../../core/context.ts';
import { expectListItems, expectInt } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { OrderedOutput, type JobOutput } from '../../features/workers/ordered-output.ts';
import { attachFailedItem } from '../../features/workers/worker-errors.ts';
import { createWorkerContext } from '../../features/workers/worker.ts';

/** One unit of concurrency, which processes items sequentially. `index` is that of its current item. */
interface JobSlot {
  readonly task: Task;
  index: number;
  /** Consecutive items of a slot are one job of the ordered output, and share a context. */
  job: JobOutput | undefined;
  context: Context | undefined;
}

function finishJob(slot: JobSlot): void {
  slot.job?.finish();
  slot.job = slot.context = undefined;
}

/**
 * A parallel `map`. A failure cancels the items after it and lets those before it finish, so `par`
 * throws the failure that `map` would, regardless of timing. Output is in the order of the items.
 */
export async function par(cx: Context, f: Value, list: Value, jobs: Value, at: Site): Promise<Value> {
  const callback = getCallee(f, 1, at);
  const items = expectListItems(list, at);
  const limit = Number(expectInt(jobs, at));
  const slots: JobSlot[] = [];
  const results = new Array<Value>(items.length);
  let nextIndex = 0;
  let firstFailedIndex = items.length;
  let failure: unknown;

  let outputError: unknown;
  const output = new OrderedOutput(cx, at, (thrown) => {
    outputError = thrown;
    for (const { task } of slots) task.cancel('cancelled');
  });

  const claimNextItem = (slot: JobSlot): Context => {
    if (slot.index + 1 !== nextIndex) finishJob(slot);
    slot.job ??= output.startJob();
    slot.index = nextIndex++;
    if (!slot.context || !isSameShell(slot.context.shell, cx.shell))
      slot.context = createWorkerContext(cx, slot.task, slot.job.stdout, slot.job.stderr);
    return slot.context;
  };

  /** Runs items until none is left, or returns a promise of the result of the item at `slot.index`. */
  const runItems = (slot: JobSlot): Promise<Value> | undefined => {
    while (nextIndex < firstFailedIndex) {
      const yielded = slot.context && runCheckpoint(slot.context, at);
      if (yielded) {
        // The slot has no unfinished item while it yields, so the output of the other slots needs no buffer.
        finishJob(slot);
        return yielded.then(() => results[slot.index]!);
      }
      const worker = claimNextItem(slot);
      worker.task.throwIfCancelled(at);
      worker.task.status = 0;
      const result = callback(worker, items[slot.index]!);
      if (result instanceof Promise) return result;
      results[slot.index] = result;
    }
    return undefined;
  };

  const runSlot = async (slot: JobSlot): Promise<void> => {
    try {
      for (let pending; (pending = runItems(slot));) results[slot.index] = await pending;
    } catch (thrown) {
      if (slot.index > firstFailedIndex) return;
      firstFailedIndex = slot.index;
      failure = thrown;
      for (const other of slots) if (other.index > firstFailedIndex) other.task.cancel('cancelled');
    } finally {
      finishJob(slot);
      slot.task.finish();
    }
  };

  const release = interceptSignals(cx.run);
  // The jobs start on an empty stack, so that recursion through `par` does not overflow it.
  await Promise.resolve();
  // A slot runs until an item suspends, so another is started only if items remain at that point.
  const completions: Promise<void>[] = [];
  while (nextIndex < firstFailedIndex && (limit <= 0 || slots.length < limit)) {
    const task = new Task(cx.task, { background: true });
    const slot: JobSlot = { task, index: -1, job: undefined, context: undefined };
    slots.push(slot);
    completions.push(runSlot(slot));
  }
  await Promise.all(completions);
  await output.close();
  await release();
  cx.task.throwIfCancelled(at);
  if (outputError) throw outputError;
  if (firstFailedIndex < items.length)
    throw attachFailedItem(failure, firstFailedIndex, items[firstFailedIndex]!);
  return results;
}

/** `par` for a callback that only computes. Interleaving its calls on one thread would change no result. */
export function parSequentially(
  cx: Context,
  f: Value,
  list: Value,
  jobs: Value,
  at: Site,
): MaybePromise<Value> {
  const callback = getCallee(f, 1, at);
  const items = expectListItems(list, at);
  expectInt(jobs, at);
  const results = new Array<Value>(items.length);
  let currentIndex = 0;
  const step: Step = (index) => {
    cx.task.status = 0;
    return callback(cx, items[(currentIndex = index)]!);
  };
  const acceptResult = (result: Value, index: number): void => {
    results[index] = result;
  };
  return whenSettled(
    () => runLoop(cx, items.length, step, acceptResult, () => results, at),
    (values) => values,
    (thrown) => {
      cx.task.throwIfCancelled(at);
      throw attachFailedItem(thrown, currentIndex, items[currentIndex]!);
    },
  );
}
