import { getCallee } from '../../core/calls/apply.ts';
import { andThen, whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { failedCommands, recoverForFallback } from '../../core/calls/recover.ts';
import { createBuiltinFailure, Exit, Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectInt } from '../../values/expect.ts';
import { isMap, lookupKey } from '../../values/map.ts';
import { isInt } from '../../values/numbers.ts';
import { formatValue } from '../../values/format.ts';
import type { Int, Value } from '../../values/value.ts';

export function fail(_cx: Context, reason: Value, at: Site): never {
  if (typeof reason === 'string') throw new Failure(reason, at, { isExplicit: true });
  const fields = isMap(reason) ? reason : {};
  const status = lookupKey(fields, 'status') ?? null;
  if (!isInt(status)) {
    throw createBuiltinFailure(at, 'expected a String, or a record with an Int status', {
      hint: "write fail 'what went wrong', or fail [status: 2, message: 'what went wrong']",
    });
  }
  if (status === 0) throw createBuiltinFailure(at, 'status must not be 0', { hint: 'use return to succeed' });
  const message = lookupKey(fields, 'message');
  const isText = typeof message === 'string' || message instanceof Uint8Array;
  const stdout = lookupKey(fields, 'stdout');
  throw new Failure(isText ? formatValue(message) : 'explicit failure', at, {
    status: expectExitCode(status, at),
    stdout: typeof stdout === 'string' ? stdout : undefined,
    failedCommand: failedCommands.get(fields),
    isExplicit: true,
  });
}

export function exit(_cx: Context, status: Value, at: Site): never {
  throw new Exit(expectExitCode(expectInt(status, at), at));
}

function expectExitCode(status: Int, at: Site): number {
  if (typeof status === 'number' && status === (status | 0)) return status;
  throw createBuiltinFailure(at, `status ${status} is outside the 32-bit range of exit codes`);
}

/** Runs `body`, and returns its value or its recoverable failure. */
function runCatchingFailure(cx: Context, body: Value, at: Site): MaybePromise<Value | Failure> {
  return whenSettled<Value, Value | Failure>(
    () => getCallee(body, 0, at)(cx),
    (value) => value,
    (thrown) => recoverForFallback(cx, thrown),
  );
}

export function attempt(cx: Context, body: Value, at: Site): MaybePromise<Value> {
  return andThen(runCatchingFailure(cx, body, at), () => null);
}

export function succeeds(cx: Context, body: Value, at: Site): MaybePromise<Value> {
  return andThen(runCatchingFailure(cx, body, at), (result) => !(result instanceof Failure));
}
