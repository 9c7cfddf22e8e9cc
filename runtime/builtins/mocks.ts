/** For builtins that declare `callsNamedHandler`. Each function concerns the handler of the builtin that `at` names. */
import { createBuiltinFailure, type Failure } from '../base/failure.ts';
import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import { callHandler } from '../features/handlers/dispatch.ts';
import { findNamedFrame } from '../features/handlers/handlers.ts';
import { captureOutput } from '../io/capture.ts';
import { getKind, type Value } from '../values/value.ts';

export function hasMock(cx: Context, at: Site): boolean {
  return findNamedFrame(cx, at.command!) !== undefined;
}

/** Runs the handler as a command, for its output. */
export function runMock(cx: Context, args: readonly string[], at: Site): MaybePromise<null> {
  return andThen(callHandler(cx, findNamedFrame(cx, at.command!)!, at.command!, args, at), () => null);
}

/** Returns the handler's result, which the caller must validate. */
export function getMockResult(cx: Context, args: readonly string[], at: Site): MaybePromise<Value> {
  const frame = findNamedFrame(cx, at.command!)!;
  const { callForResult } = frame.handlersByName.get(at.command!)!;
  return callForResult
    ? callForResult(cx, at.command!, args, at)
    : callHandler(cx, frame, at.command!, args, at);
}

export async function getMockBool(cx: Context, args: readonly string[], at: Site): Promise<boolean> {
  const result = await getMockResult(cx, args, at);
  if (typeof result === 'boolean') return result;
  throw createMockResultFailure('a Bool', result, at);
}

/** Returns the String that the handler returns, or else its output. */
export async function getMockString(cx: Context, args: readonly string[], at: Site): Promise<string> {
  const result = await captureOutput(cx, (cx) => getMockResult(cx, args, at), at);
  if (typeof result === 'string') return result;
  throw createMockResultFailure('a String', result, at);
}

function createMockResultFailure(expected: string, result: Value, at: Site): Failure {
  return createBuiltinFailure(at, `expected its handler to return ${expected}, got ${getKind(result)}`);
}
