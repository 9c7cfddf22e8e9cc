import { memoizeByKey } from '../../base/memoize.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Run } from '../../core/run.ts';
import { interceptSignals } from '../../process/signals.ts';
import { EMPTY_SOURCE } from '../../io/standard-streams.ts';
import type { Sink } from '../../core/streams.ts';
import type { Task } from '../../core/task.ts';
import { toOutcome, type Exit, type Failure } from '../../base/failure.ts';
import type { Context } from '../../core/context.ts';
import type { Value } from '../../values/value.ts';

export type Outcome = { readonly value: Value } | Failure | Exit;

/** Returns a copy of `cx` for a worker, with its own task, shell and streams. */
export function createWorkerContext(cx: Context, task: Task, stdout: Sink, stderr: Sink): Context {
  return cx.with({
    task,
    shell: { ...cx.shell },
    stdin: EMPTY_SOURCE,
    stdout,
    uncapturedStdout: stdout,
    stderr,
  });
}

/** Maps the task of each running worker of `run` to a promise that resolves when the worker has finished. */
const getLiveWorkers = /* @__PURE__ */ memoizeByKey((run: Run): Map<Task, Promise<void>> => {
  run.atEnd(() => stopWorkers(run));
  return new Map<Task, Promise<void>>();
});

/** Cancels the workers of `run`, also those that a cleanup starts meanwhile, and waits for them. */
export async function stopWorkers(run: Run): Promise<void> {
  const workers = getLiveWorkers(run);
  while (workers.size > 0) {
    for (const task of workers.keys()) task.cancel('cancelled');
    await Promise.all(workers.values());
  }
}

/** Starts `body` when the caller next suspends. Until it finishes, the run must yield at checkpoints and cannot end. */
export function startWorker(cx: Context, body: Body, onOutcome: (outcome: Outcome) => void): void {
  const { run, task } = cx;
  const release = interceptSignals(run);
  const workers = getLiveWorkers(run);
  const completion = Promise.resolve()
    .then(() => {
      task.throwIfCancelled(undefined);
      return body(cx);
    })
    .then((value) => ({ value }), toOutcome)
    .then(async (outcome) => {
      task.finish();
      onOutcome(outcome);
      await release();
      workers.delete(task);
    });
  workers.set(task, completion);
}
