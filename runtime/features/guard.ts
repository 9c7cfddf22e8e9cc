import type { Body } from '../core/calls/callable.ts';
import { maskSecrets } from '../core/secrets.ts';
import { maskFailure } from '../process/mask-failure.ts';
import { renderFailure } from '../process/report-failure.ts';
import { interceptSignals } from '../process/signals.ts';
import { Task } from '../core/task.ts';
import { Exit, isSuccessfulExit, toOutcome, type Failure } from '../base/failure.ts';
import { memoizeByKey } from '../base/memoize.ts';
import type { Site } from '../base/site.ts';
import type { Value } from '../values/value.ts';
import type { Context } from '../core/context.ts';

type PendingCleanup = () => Promise<Failure | undefined>;

/** The cleanups of the guards that a task is inside, outermost first. */
const getPendingCleanups = /* @__PURE__ */ memoizeByKey((_task: Task) => new Set<PendingCleanup>());

/** Runs the cleanups of the current task now, instead of when their guards end. Throws the first failure. */
export async function runPendingCleanups({ task }: Context, at: Site): Promise<void> {
  for (const runOnce of [...getPendingCleanups(task)].reverse()) {
    const failure = await runOnce();
    if (failure) throw failure;
  }
  task.throwIfCancelled(at);
}

/**
 * Runs `cleanup` however `body` ends, a signal included. A failure of `cleanup` is the outcome if
 * `body` succeeded; otherwise it is written to standard error, and the outcome is that of `body`.
 */
export async function runGuarded(cx: Context, body: Body, cleanup: Body, at: Site): Promise<Value> {
  const release = interceptSignals(cx.run);
  const pendingCleanups = getPendingCleanups(cx.task);
  const runOnce: PendingCleanup = async () =>
    pendingCleanups.delete(runOnce) ? runCleanup(cx, cleanup) : undefined;
  pendingCleanups.add(runOnce);
  let value: Value;
  try {
    value = await body(cx);
  } catch (thrown) {
    const failure = await runOnce().finally(release);
    if (!failure) throw thrown;
    if (isSuccessfulExit(thrown)) {
      // The script must still end, so the failure is not raised where `try` could catch it.
      cx.stderr.write(cx, renderFailure(maskFailure(failure, cx.run), false), at);
      throw new Exit(failure.status);
    }
    reportCleanupFailure(cx, failure, at);
    throw thrown;
  }
  const failure = await runOnce().finally(release);
  if (failure && cx.task.cause) reportCleanupFailure(cx, failure, at);
  cx.task.throwIfCancelled(at);
  if (failure) throw failure;
  return value;
}

/** Returns the failure of `cleanup`, if any. It has its own task, so the body's cancellation and status do not apply. */
async function runCleanup(cx: Context, cleanup: Body): Promise<Failure | undefined> {
  const task = new Task(cx.task, { shielded: true });
  task.status = cx.task.status;
  try {
    await cleanup(cx.uncapturedContext.with({ task }));
    return undefined;
  } catch (thrown) {
    const outcome = toOutcome(thrown);
    if (outcome instanceof Exit) throw outcome;
    return outcome;
  } finally {
    task.finish();
  }
}

function reportCleanupFailure(cx: Context, { message }: Failure, at: Site): void {
  cx.stderr.write(cx, `guard: the cleanup also failed: ${maskSecrets(message, cx.run)}\n`, at);
}
