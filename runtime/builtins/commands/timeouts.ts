/** `with-timeout` and `wait-until`. */
import { createBuiltinFailure, Exit, TIMEOUT_STATUS, toOutcome, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import { recoverForFallback } from '../../core/calls/recover.ts';
import type { Context } from '../../core/context.ts';
import { Task } from '../../core/task.ts';
import { startLongTimer } from '../../os/timers.ts';
import { interceptSignals } from '../../process/signals.ts';
import { inheritStage } from '../../process/stage.ts';
import { createKindFailure } from '../../values/expect.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { expectMilliseconds, waitForDelay } from '../delay.ts';
import { expectBlockBody } from '../expect-block.ts';

const FIRST_POLL_INTERVAL_MS = 10;
const MAX_POLL_INTERVAL_MS = 250;

export function withTimeout(cx: Context, seconds: Value, block: Value, at: Site): Promise<Value> {
  const body = expectBlockBody(block, at);
  // A redirect appends a note to the message of the cancellation.
  const describe = ({ message }: Failure): string =>
    `timed out after ${formatValue(seconds)} s${/^timed out(;.*)/s.exec(message)?.[1] ?? ''}`;
  return runWithTimeout(cx, seconds, body, describe, at);
}

export function waitUntil(cx: Context, seconds: Value, predicate: Value, at: Site): Promise<Value> {
  const runPredicate = expectBlockBody(predicate, at);
  let lastFailure: Failure | undefined;
  const poll: Body = async (cx) => {
    for (let interval = FIRST_POLL_INTERVAL_MS; ; interval = Math.min(interval * 2, MAX_POLL_INTERVAL_MS)) {
      let result: Value = false;
      try {
        result = await runPredicate(cx.uncapturedContext);
        lastFailure = undefined;
      } catch (thrown) {
        lastFailure = recoverForFallback(cx.uncapturedContext, thrown);
      }
      if (result === true) return null;
      if (result !== false) throw createKindFailure('the predicate to return a Bool', result, at);
      await waitForDelay(cx, interval, at);
    }
  };
  const describe = (): string =>
    `timed out after ${formatValue(seconds)} s${lastFailure ? `; the last failure was: ${lastFailure.message}` : ''}`;
  return runWithTimeout(cx, seconds, poll, describe, at);
}

/** Runs `body` in a task that is cancelled after `seconds`. `describe` gives the message for that case. */
async function runWithTimeout(
  cx: Context,
  seconds: Value,
  body: Body,
  describe: (cancellation: Failure) => string,
  at: Site,
): Promise<Value> {
  const timeout = expectMilliseconds(seconds, at);
  if (timeout <= 0)
    throw createBuiltinFailure(at, `expected a timeout > 0 seconds, got ${formatValue(seconds)}`);
  cx.task.throwIfCancelled(at);
  const task = new Task(cx.task);
  task.status = cx.task.status;
  inheritStage(task, cx.task);
  // Otherwise a loop, or a blocking read or write, would keep the timer from firing.
  const release = interceptSignals(cx.run);
  const cancelTimer = startLongTimer(() => task.cancel('timed out'), timeout);
  let value: Value;
  try {
    value = await body(cx.with({ task }));
  } catch (thrown) {
    if (!task.cause || cx.task.cause || thrown instanceof Exit) throw thrown;
    const cancellation = toOutcome(thrown) as Failure;
    const { failedCommand } = cancellation;
    throw createBuiltinFailure(at, describe(cancellation), { status: TIMEOUT_STATUS, failedCommand });
  } finally {
    cancelTimer();
    task.finish();
    await release();
  }
  cx.task.throwIfCancelled(at);
  cx.task.status = task.status;
  return value;
}
