/** `retry` and `?` chains: each attempt reads the same input, and a failed one leaves no output. */
import { getCallee } from '../../core/calls/apply.ts';
import type { Body } from '../../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { recoverForFallback } from '../../core/calls/recover.ts';
import { trackAttemptOutput } from '../../io/attempt-output.ts';
import type { OutputTarget } from '../../core/streams.ts';
import { SigpipeFailure } from '../../io/broken-pipe.ts';
import { markInput } from '../../io/input-replay.ts';
import { Failure, appendNote } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectInt } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { runLoop } from '../../core/calls/iterate.ts';
import { createPreludeFailure } from '../prelude-failure.ts';

export function retry(cx: Context, times: Value, body: Value, at: Site): MaybePromise<Value> {
  return retryWithOutput(cx, times, body, null, at);
}

/** `retry`, where `target` is set if the call has its own `>` redirect or is a pipeline stage. */
export function retryWithOutput(
  cx: Context,
  times: Value,
  body: Value,
  target: OutputTarget | null,
  at: Site,
): MaybePromise<Value> {
  const runBody: Body = (cx) => getCallee(body, 0, at)(cx);
  return retryAttempts(cx, times, () => runBody, target, at);
}

/** Runs the attempts that `getAttempt` returns until one succeeds: at most `times`, and at least one. */
export function retryAttempts(
  cx: Context,
  times: Value,
  getAttempt: (index: number) => Body,
  target: OutputTarget | null,
  at: Site,
): MaybePromise<Value> {
  const count = Math.max(1, Number(expectInt(times, at)));
  return whenSettled(
    () => runAttempts(cx, count, getAttempt, target, 'not retried', at),
    (value) => value,
    (thrown) => {
      const failure = recoverForFallback(cx, thrown);
      // The pipeline ignores this failure if the next stage has finished.
      if (failure instanceof SigpipeFailure) throw failure;
      throw createPreludeFailure(failure.message, failure.at ?? at, failure);
    },
  );
}

/** Runs a `?` chain that has its own redirect or is a pipeline stage. Other chains are compiled to `try` statements. */
export function runChain(
  cx: Context,
  arms: readonly Body[],
  target: OutputTarget | null,
  at: Site,
): MaybePromise<Value> {
  return runAttempts(
    cx,
    arms.length,
    (index) => arms[index]!,
    target,
    'the fallback after `?` was not run',
    at,
  );
}

/**
 * Returns the value of the first of `count` attempts that succeeds, or throws the failure of the last.
 * If the streams cannot be reset after a failure, throws it with `stopMessage` and the reason.
 */
function runAttempts(
  cx: Context,
  count: number,
  getAttempt: (index: number) => Body,
  target: OutputTarget | null,
  stopMessage: string,
  at: Site,
): MaybePromise<Value> {
  const output = target ? trackAttemptOutput(cx, target) : undefined;
  const inputMark = count > 1 ? markInput(cx) : undefined;
  const resetStreams = (thrown: unknown): Failure => {
    const failure = recoverForFallback(cx, thrown);
    const reason = inputMark?.rewind() ?? output?.discard();
    if (reason) throw appendNote(failure, `${stopMessage}, because ${reason}`);
    return failure;
  };
  const runAttempt = (index: number): MaybePromise<Value | Failure> => {
    const attempt = getAttempt(index);
    if (index < count - 1)
      return whenSettled<Value, Value | Failure>(
        () => attempt(output?.context ?? cx),
        (value) => value,
        resetStreams,
      );
    inputMark?.release();
    return attempt(cx);
  };
  let result: Value | Failure = null;
  const hasFailed = (latest: Value | Failure): boolean => (result = latest) instanceof Failure;
  return whenSettled(
    () => runLoop(cx, count, runAttempt, hasFailed, () => result as Value, at),
    (value) => {
      inputMark?.release();
      return value;
    },
    (thrown) => {
      inputMark?.release();
      throw thrown;
    },
  );
}
