import type { Site } from '../../base/site.ts';
import { expectListItems, expectInt, expectList } from '../../values/expect.ts';
import {
  listToArray,
  checkListLength,
  getListItem,
  concatLists,
  sliceListFrom,
  sliceList,
} from '../../values/list.ts';
import { add } from '../../values/arithmetic.generated.ts';
import type { List, Value } from '../../values/value.ts';
import { createPreludeFailure } from '../prelude-failure.ts';

/** Above this average length, `concat` shares the structure of its lists, which is cheaper than copying them. */
const SHARING_THRESHOLD = 64;

export function range(start: Value, end: Value, at: Site): List {
  const from = expectInt(start, at);
  const to = expectInt(end, at);
  if (to <= from) return [];
  const isSafeRange = typeof from === 'number' && typeof to === 'number';
  const count = isSafeRange ? to - from : Number(BigInt(to) - BigInt(from));
  checkListLength(count, at);
  const items = new Array<Value>(count);
  for (let index = 0; index < count; index++)
    items[index] = isSafeRange ? from + index : add(from, index, at);
  return items;
}

export function reverse(items: Value, at: Site): List {
  return expectListItems(items, at).toReversed();
}

export function last(items: Value, at: Site): Value {
  const list = expectList(items, at);
  if (list.length === 0) throw createPreludeFailure('last: expected at least 1 item, got []', at);
  return getListItem(list, list.length - 1);
}

export function take(count: Value, items: Value, at: Site): List {
  const list = expectList(items, at);
  return sliceList(list, 0, clampCount(count, list, at));
}

export function drop(count: Value, items: Value, at: Site): List {
  const list = expectList(items, at);
  return sliceListFrom(list, clampCount(count, list, at));
}

function clampCount(count: Value, list: List, at: Site): number {
  return Math.max(0, Math.min(Number(expectInt(count, at)), list.length));
}

export function zip(a: Value, b: Value, at: Site): List {
  const left = expectList(a, at);
  const right = expectList(b, at);
  const pairs = new Array<Value>(Math.min(left.length, right.length));
  for (let index = 0; index < pairs.length; index++)
    pairs[index] = [getListItem(left, index), getListItem(right, index)];
  return pairs;
}

export function enumerate(items: Value, at: Site): List {
  return expectListItems(items, at).map((item, index) => ({ index, item }));
}

export function concat(lists: Value, at: Site): List {
  const parts = expectListItems(lists, at);
  let totalLength = 0;
  for (const part of parts) totalLength += expectList(part, at).length;
  checkListLength(totalLength, at);
  if (totalLength > parts.length * SHARING_THRESHOLD)
    return parts.reduce<List>((joined, part) => concatLists(joined, part, at), []);
  const items = new Array<Value>(totalLength);
  let offset = 0;
  for (const part of parts) for (const item of listToArray(part as List)) items[offset++] = item;
  return items;
}

export function sum(items: Value, at: Site): Value {
  const numbers = expectListItems(items, at);
  let total: Value = 0;
  for (let index = 0; index < numbers.length; index++) total = add(total, numbers[index] as Value, at);
  return total;
}
