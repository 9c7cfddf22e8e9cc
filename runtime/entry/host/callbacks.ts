import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import type { Sink } from '../../core/streams.ts';
import type { Context } from '../../core/context.ts';
import { convertHostException } from './errors.ts';
import { isBytes, isThenable, createMismatchError } from './inspect.ts';

/**
 * Calls the JavaScript function `call` and converts its result with `convertResult`. Suspends only if the result
 * is a promise, and at most until the task is cancelled. An exception from either becomes a catchable ral
 * failure.
 */
export function callHost<T>(
  cx: Context,
  name: string,
  call: () => unknown,
  convertResult: (result: unknown) => T,
  at: Site,
): MaybePromise<T> {
  const throwAsOutcome = (thrown: unknown): never => {
    throw convertHostException(thrown, name, at);
  };
  // Keeps the script's buffered output before the callback's output.
  flushOutput();
  invalidateSystemPrograms(cx.run);
  try {
    const result = call();
    if (!isThenable(result)) return convertResult(result);
    return cx.task.wait(Promise.resolve(result).then(convertResult).catch(throwAsOutcome), at);
  } catch (thrown) {
    return throwAsOutcome(thrown);
  }
}

export type Output = string | Uint8Array | undefined;

/** Validates and copies `result`, which JavaScript returned where ral expects output. `subject` names it in errors. */
export function expectOutput(result: unknown, subject: string): Output {
  if (result === undefined || result === null) return undefined;
  if (typeof result === 'string') return result.toWellFormed();
  if (isBytes(result)) return new Uint8Array(result);
  throw createMismatchError(subject, 'a string, a Uint8Array or nothing', result);
}

export function writeOutput(cx: Context, sink: Sink, output: Output, at: Site): null {
  if (output?.length) sink.write(cx, output, at);
  return null;
}
