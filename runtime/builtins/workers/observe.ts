import { createErrorRecord } from '../../core/calls/recover.ts';
import { addFrame } from '../../base/call-stack.ts';
import { Exit, Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectListItems, createKindFailure } from '../../values/expect.ts';
import { Variant, type Value } from '../../values/value.ts';
import { Handle } from '../../features/workers/handle.ts';
import { attachStderrTail } from '../../features/workers/worker-errors.ts';
import type { Outcome } from '../../features/workers/worker.ts';

export async function awaitHandle(cx: Context, value: Value, at: Site): Promise<Value> {
  const handle = observeHandle(value, at);
  await cx.task.wait(handle.stopped, at);
  const outcome = getCurrentOutcome(handle, at)!;
  if (outcome instanceof Exit) throw outcome;
  if (outcome instanceof Failure)
    throw addFrame(attachStderrTail(cx.run, outcome, handle.getOutput().stderr, at), at);
  return { value: outcome.value, ...handle.getOutput() };
}

export async function race(cx: Context, list: Value, at: Site): Promise<Value> {
  const handles = expectListItems(list, at).map((value) => observeHandle(value, at));
  for (;;) {
    const candidates = handles.filter(({ state }) => state !== 'cancelled');
    if (candidates.length === 0)
      throw new Failure('race: the list is empty, or every worker in it was cancelled', at);
    const finished = candidates.find(({ state }) => state !== 'running');
    if (finished) {
      for (const handle of candidates) handle.stop('cancelled');
      return awaitHandle(cx, finished, at);
    }
    await cx.task.wait(Promise.race(candidates.map(({ stopped }) => stopped)), at);
  }
}

export function pollHandle(_cx: Context, value: Value, at: Site): Value {
  const handle = observeHandle(value, at);
  const outcome = getCurrentOutcome(handle, at);
  if (!outcome) return new Variant('pending', handle.getOutput());
  return new Variant('settled', { ...handle.getOutput(), outcome: toOutcomeVariant(outcome) });
}

export function isDone(_cx: Context, value: Value, at: Site): boolean {
  return getCurrentOutcome(expectHandle(value, at), at) !== undefined;
}

export function cancelHandle(_cx: Context, value: Value, at: Site): Value {
  observeHandle(value, at).stop('cancelled');
  return null;
}

/** `expectHandle` for the builtins that make the caller responsible for the worker's failure. */
function observeHandle(value: Value, at: Site): Handle {
  const handle = expectHandle(value, at);
  handle.markObserved();
  return handle;
}

function expectHandle(value: Value, at: Site): Handle {
  if (value instanceof Handle) return value;
  throw createKindFailure('Handle', value, at);
}

function getCurrentOutcome({ state }: Handle, at: Site): Outcome | undefined {
  if (state === 'cancelled') {
    throw new Failure('the worker was cancelled, so it has no result', at, {
      hint: 'use `try` around `await` if that is expected',
    });
  }
  return state === 'running' ? undefined : state;
}

function toOutcomeVariant(outcome: Outcome): Variant {
  if ('value' in outcome) return new Variant('ok', outcome.value);
  const failure =
    outcome instanceof Exit ? new Failure('the worker called exit', undefined, outcome) : outcome;
  return new Variant('err', { ...createErrorRecord(failure), cmd: '<runtime>' });
}
