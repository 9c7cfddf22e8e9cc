import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import { getCallee } from '../../core/calls/apply.ts';
import { runLoop, type Step } from '../../core/calls/iterate.ts';
import type { Context } from '../../core/context.ts';
import { expectList } from '../../values/expect.ts';
import { getListItem, sliceListFrom, sliceList } from '../../values/list.ts';
import { Variant, type List, type Value } from '../../values/value.ts';
import { expectPredicateResult } from './iteration.ts';

export function takeWhile(cx: Context, predicate: Value, items: Value, at: Site): MaybePromise<Value> {
  return searchList(cx, predicate, items, false, (list, index) => sliceList(list, 0, index), at);
}

export function dropWhile(cx: Context, predicate: Value, items: Value, at: Site): MaybePromise<Value> {
  const createResult = (list: List, index: number): List => {
    cx.task.status = index < list.length ? 1 : 0;
    return sliceListFrom(list, index);
  };
  return searchList(cx, predicate, items, false, createResult, at);
}

export function first(cx: Context, predicate: Value, items: Value, at: Site): MaybePromise<Value> {
  return searchList(cx, predicate, items, true, getOptionalItem, at);
}

export function any(cx: Context, predicate: Value, items: Value, at: Site): MaybePromise<Value> {
  return searchList(cx, predicate, items, true, (list, index) => index < list.length, at);
}

export function all(cx: Context, predicate: Value, items: Value, at: Site): MaybePromise<Value> {
  return searchList(cx, predicate, items, false, (list, index) => index === list.length, at);
}

function getOptionalItem(list: List, index: number): Variant {
  return index < list.length ? new Variant('just', getListItem(list, index)) : new Variant('none');
}

/**
 * Calls `createResult` with the index of the first item for which `predicate` returns `expected`, or with the
 * length of the list. May stop early, so it indexes the list and never flattens it.
 */
function searchList(
  cx: Context,
  predicate: Value,
  items: Value,
  expected: boolean,
  createResult: (list: List, index: number) => Value,
  at: Site,
): MaybePromise<Value> {
  const list = expectList(items, at);
  const callback = getCallee(predicate, 1, at);
  let matchIndex = 0;
  const step: Step = (index) => callback(cx, getListItem(list, index));
  const shouldContinue = (result: Value): boolean => {
    if (expectPredicateResult(result, at) === expected) return false;
    matchIndex++;
    return true;
  };
  return runLoop(cx, list.length, step, shouldContinue, () => createResult(list, matchIndex), at);
}
