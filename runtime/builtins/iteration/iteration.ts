import { getCallee } from '../../core/calls/apply.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectListItems, expectList } from '../../values/expect.ts';
import { checkListLength, getListItem, sliceListFrom } from '../../values/list.ts';
import { createMap } from '../../values/map.ts';
import { getKind, type List, type RalMap, type Value } from '../../values/value.ts';
import { runLoop, type Step } from '../../core/calls/iterate.ts';
import { createPreludeFailure } from '../prelude-failure.ts';

// A prelude function sets `$STATUS` as upstream's definition does: from the result of its last test.

/** Returns the step that applies `f` to the item at an index. */
function createItemStep(cx: Context, f: Value, items: readonly Value[], at: Site): Step {
  const callback = getCallee(f, 1, at);
  return (index) => callback(cx, items[index] as Value);
}

/** Returns the `result` of a predicate, or fails if it is not a Bool. */
export function expectPredicateResult(result: Value, at: Site): boolean {
  if (typeof result === 'boolean') return result;
  throw createBuiltinFailure(at, `the predicate must return a Bool, got ${getKind(result)}`);
}

export function each(cx: Context, f: Value, list: Value, at: Site): MaybePromise<Value> {
  const items = expectListItems(list, at);
  return runLoop(
    cx,
    items.length,
    createItemStep(cx, f, items, at),
    () => undefined,
    () => null,
    at,
  );
}

export function forEach(cx: Context, list: Value, f: Value, at: Site): MaybePromise<Value> {
  cx.task.status = 0;
  return each(cx, f, list, at);
}

export function map(cx: Context, f: Value, list: Value, at: Site): MaybePromise<Value[]> {
  const items = expectListItems(list, at);
  const results = new Array<Value>(items.length);
  return runLoop(
    cx,
    items.length,
    createItemStep(cx, f, items, at),
    createResultWriter(results),
    () => results,
    at,
  );
}

export function cross(cx: Context, a: Value, b: Value, f: Value, at: Site): MaybePromise<List> {
  const rows = expectListItems(a, at);
  const columns = expectListItems(b, at);
  const width = columns.length;
  checkListLength(rows.length * width, at);
  const callback = getCallee(f, 2, at);
  const step: Step = (index) =>
    callback(cx, rows[Math.trunc(index / width)] as Value, columns[index % width] as Value);
  const results = new Array<Value>(rows.length * width);
  return runLoop(cx, results.length, step, createResultWriter(results), () => results, at);
}

/** Its caller runs the loop itself: another stack frame would limit recursion through `map`. */
function createResultWriter(results: Value[]): (result: Value, index: number) => void {
  return (result, index) => {
    results[index] = result;
  };
}

export function filter(cx: Context, f: Value, list: Value, at: Site): MaybePromise<List> {
  const items = expectListItems(list, at);
  const selected: Value[] = [];
  const acceptResult = (result: Value, index: number): void => {
    if (expectPredicateResult(result, at)) selected.push(items[index] as Value);
  };
  return runLoop(cx, items.length, createItemStep(cx, f, items, at), acceptResult, () => selected, at);
}

export function fold(cx: Context, f: Value, initial: Value, list: Value, at: Site): MaybePromise<Value> {
  const items = expectListItems(list, at);
  const callback = getCallee(f, 2, at);
  let accumulator = initial;
  const step: Step = (index) => callback(cx, accumulator, items[index] as Value);
  const acceptResult = (result: Value): void => {
    accumulator = result;
  };
  return runLoop(cx, items.length, step, acceptResult, () => accumulator, at);
}

export function reduce(cx: Context, f: Value, items: Value, at: Site): MaybePromise<Value> {
  const list = expectList(items, at);
  cx.task.status = 1;
  if (list.length > 0) return fold(cx, f, getListItem(list, 0), sliceListFrom(list, 1), at);
  throw createPreludeFailure('reduce: expected at least 1 item, got []', at, {
    hint: 'fold takes an initial value, and accepts an empty list',
  });
}

export function flatMap(cx: Context, f: Value, list: Value, at: Site): MaybePromise<List> {
  const items = expectListItems(list, at);
  const results: Value[] = [];
  const acceptResult = (result: Value): void => {
    const part = expectListItems(result, at);
    checkListLength(results.length + part.length, at);
    for (let index = 0; index < part.length; index++) results.push(part[index] as Value);
  };
  return runLoop(cx, items.length, createItemStep(cx, f, items, at), acceptResult, () => results, at);
}

export function groupBy(cx: Context, f: Value, list: Value, at: Site): MaybePromise<RalMap> {
  const items = expectListItems(list, at);
  const groups = new Map<string, Value[]>();
  const acceptResult = (key: Value, index: number): void => {
    if (typeof key !== 'string')
      throw createBuiltinFailure(at, `a key must be a String, got ${getKind(key)}`);
    const group = groups.get(key);
    if (group) group.push(items[index] as Value);
    else groups.set(key, [items[index] as Value]);
    cx.task.status = group ? 0 : 1;
  };
  cx.task.status = 0;
  return runLoop(
    cx,
    items.length,
    createItemStep(cx, f, items, at),
    acceptResult,
    () => createMap(groups),
    at,
  );
}
