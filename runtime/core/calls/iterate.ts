import type { MaybePromise } from '../../base/maybe-promise.ts';
import { runCheckpoint } from '../task.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../context.ts';
import type { Value } from '../../values/value.ts';

/** Runs the ral code of the iteration `index`. */
export type Step<T = Value> = (index: number) => MaybePromise<T>;

/** Receives the result of an iteration. Returning `false` ends the loop. */
type ResultConsumer<T = Value> = (result: T, index: number) => unknown;

/** An iteration that has suspended. */
interface PendingIteration<T> {
  readonly index: number;
  readonly result: Promise<T>;
}

/**
 * The loop of every builtin that calls ral code: runs up to `count` iterations, and then `finish`. Returns a
 * promise only if a step or a checkpoint suspended.
 */
export function runLoop<T, R>(
  cx: Context,
  count: number,
  step: Step<T>,
  consumeResult: ResultConsumer<T>,
  finish: () => MaybePromise<R>,
  at: Site,
): MaybePromise<R> {
  const pending = runIterations(cx, 0, count, step, consumeResult, at);
  return pending ? resumeLoop(cx, pending, count, step, consumeResult, at).then(finish) : finish();
}

function runIterations<T>(
  cx: Context,
  startIndex: number,
  count: number,
  step: Step<T>,
  consumeResult: ResultConsumer<T>,
  at: Site,
): PendingIteration<T> | undefined {
  const { run } = cx;
  for (let index = startIndex; index < count; index++) {
    const yielded = run.mustYield ? runCheckpoint(cx, at) : undefined;
    const result = yielded ? runStepAfter(yielded, step, index) : step(index);
    if (result instanceof Promise) return { index, result };
    if (consumeResult(result, index) === false) break;
  }
  return undefined;
}

/** Kept out of the loop, where the closure would cost an allocation in every iteration. */
function runStepAfter<T>(yielded: Promise<void>, step: Step<T>, index: number): Promise<T> {
  return yielded.then(() => step(index));
}

async function resumeLoop<T>(
  cx: Context,
  pending: PendingIteration<T> | undefined,
  count: number,
  step: Step<T>,
  consumeResult: ResultConsumer<T>,
  at: Site,
): Promise<void> {
  while (pending && consumeResult(await pending.result, pending.index) !== false) {
    pending = runIterations(cx, pending.index + 1, count, step, consumeResult, at);
  }
}
