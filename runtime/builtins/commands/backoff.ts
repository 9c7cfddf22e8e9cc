import { createBuiltinFailure } from '../../base/failure.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Context } from '../../core/context.ts';
import type { OutputTarget } from '../../core/streams.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { retryAttempts } from '../control/attempts.ts';
import { expectMilliseconds, waitForDelay } from '../delay.ts';
import { expectBlockBody } from '../expect-block.ts';

const MAX_BACKOFF_MS = 60_000;

export function retryWithBackoff(
  cx: Context,
  attempts: Value,
  firstDelay: Value,
  block: Value,
  at: Site,
): MaybePromise<Value> {
  return retryWithBackoffAndOutput(cx, attempts, firstDelay, block, null, at);
}

/** `retryWithBackoff`, where `target` is set if the call has its own `>` redirect or is a pipeline stage. */
export function retryWithBackoffAndOutput(
  cx: Context,
  attempts: Value,
  firstDelay: Value,
  block: Value,
  target: OutputTarget | null,
  at: Site,
): MaybePromise<Value> {
  const firstDelayMs = expectMilliseconds(firstDelay, at);
  if (firstDelayMs < 0)
    throw createBuiltinFailure(at, `expected a delay >= 0 seconds, got ${formatValue(firstDelay)}`);
  const body = expectBlockBody(block, at);
  let delay = firstDelayMs;
  const delayedBody: Body = async (cx) => {
    await waitForDelay(cx, delay, at);
    delay = Math.max(firstDelayMs, Math.min(delay * 2, MAX_BACKOFF_MS));
    return body(cx);
  };
  return retryAttempts(cx, attempts, (index) => (index === 0 ? body : delayedBody), target, at);
}
