import { getCallee } from '../../core/calls/apply.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import { printText } from '../../io/echo.ts';
import { EMPTY_SOURCE } from '../../io/standard-streams.ts';
import { runCheckpoint } from '../../core/task.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { dispatchCommand } from '../../features/handlers/dispatch.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { expectPredicateResult } from '../iteration/iteration.ts';
import { requireInput } from './decoders.ts';
import { LineReader } from './line-reader.ts';

export function foldLines(cx: Context, f: Value, initial: Value, at: Site): MaybePromise<Value> {
  const reader = createLineReader(cx, at);
  return foldInput(createStepContext(cx), reader, getCallee(f, 2, at), initial, at);
}

export function eachLine(cx: Context, f: Value, at: Site): MaybePromise<null> {
  const callback = getCallee(f, 1, at);
  cx.task.status = 0;
  const step: Step = (stepContext, _, line) => callback(stepContext, line);
  return andThen(foldInput(createStepContext(cx), createLineReader(cx, at), step, null, at), () => null);
}

export function mapLines(cx: Context, f: Value, at: Site): MaybePromise<Value> {
  const transform = getCallee(f, 1, at);
  const stepContext = createStepContext(cx);
  const { uncapturedContext } = stepContext;
  const printResult = (result: Value): MaybePromise<Value> => echoLine(stepContext, result, at);
  const step: Step = (_cx, _, line) => andThen(transform(uncapturedContext, line), printResult);
  return foldInput(stepContext, createLineReader(cx, at), step, null, at);
}

export function filterLines(cx: Context, predicate: Value, at: Site): MaybePromise<Value> {
  const test = getCallee(predicate, 1, at);
  const reader = createLineReader(cx, at);
  const stepContext = createStepContext(cx);
  const { uncapturedContext } = stepContext;
  let currentLine = '';
  const printIfSelected = (result: Value): MaybePromise<Value> =>
    expectPredicateResult(result, at)
      ? echoLine(stepContext, reader.hadCarriageReturn ? `${currentLine}\r` : currentLine, at)
      : null;
  const step: Step = (_cx, _, line) =>
    andThen(test(uncapturedContext, (currentLine = line)), printIfSelected);
  return foldInput(stepContext, reader, step, null, at);
}

/** Has no input, since a command in the callback would consume the lines that are not buffered yet. */
function createStepContext(cx: Context): Context {
  return cx.with({ stdin: EMPTY_SOURCE });
}

/** Writes `value` through the `echo` command, so a handler for `echo` applies. */
function echoLine(cx: Context, value: Value, at: Site): MaybePromise<Value> {
  if (cx.shell.handlers) return dispatchCommand(cx, 'echo', [value], [], { ...at, command: 'echo' });
  return printText(cx, `${formatValue(value)}\n`, at);
}

type Step = (cx: Context, accumulator: Value, line: string) => MaybePromise<Value>;

function createLineReader(cx: Context, at: Site): LineReader {
  requireInput(cx, at);
  return new LineReader(cx, at);
}

/** Folds `step` over the lines of `reader`. `runLoop` over batches of lines is 20% slower than this loop. */
function foldInput(
  cx: Context,
  reader: LineReader,
  step: Step,
  initial: Value,
  at: Site,
): MaybePromise<Value> {
  let accumulator = initial;

  const getAccumulator = (): Value => accumulator;

  /** Processes lines until the input ends, or returns a promise of the accumulator with which to continue. */
  const processLines = (): Promise<Value> | undefined => {
    for (;;) {
      const yielded = runCheckpoint(cx, at);
      if (yielded) return yielded.then(getAccumulator);
      const line = reader.next();
      if (line === undefined) {
        if (reader.ended) return undefined;
        const refilled = reader.refill();
        if (refilled) return refilled.then(getAccumulator);
      } else {
        const result = step(cx, accumulator, line);
        if (result instanceof Promise) return result;
        accumulator = result;
      }
    }
  };

  const awaitRemainingLines = async (first: Promise<Value>): Promise<Value> => {
    for (let pending: Promise<Value> | undefined = first; pending; pending = processLines())
      accumulator = await pending;
    return accumulator;
  };

  const pending = processLines();
  return pending ? awaitRemainingLines(pending) : accumulator;
}
