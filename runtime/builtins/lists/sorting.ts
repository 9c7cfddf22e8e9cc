import type { Site } from '../../base/site.ts';
import { compareValues } from '../../values/compare.ts';
import { expectListItems } from '../../values/expect.ts';
import { hasSurrogates } from '../../values/strings.ts';
import type { Value } from '../../values/value.ts';
import { createPreludeFailure } from '../prelude-failure.ts';

/** Below this length, allocating a typed array costs more than its faster sort saves. */
const TYPED_ARRAY_THRESHOLD = 64;

export function sortList(list: Value, at: Site): readonly Value[] {
  const items = expectListItems(list, at);
  if (items.every(hasNativeOrder)) return items.toSorted();
  if (items.length < TYPED_ARRAY_THRESHOLD || !items.every(isSafeInt)) {
    return items.toSorted((a, b) => compareValues(a, b, at));
  }
  const sorted = new Float64Array(items).sort();
  return items.map((_, index) => sorted[index]!);
}

/** Returns a comparator that orders two indexes by their `keys`. */
export function createIndexComparator(keys: readonly Value[], at: Site): (i: number, j: number) => number {
  if (keys.every(isSafeInt)) return (i, j) => keys[i]! - keys[j]!;
  if (keys.every(hasNativeOrder)) return (i, j) => (keys[i]! < keys[j]! ? -1 : Number(keys[i] !== keys[j]));
  return (i, j) => compareValues(keys[i] as Value, keys[j] as Value, at);
}

function isSafeInt(value: Value): value is number {
  return typeof value === 'number';
}

/** Whether `value` is a string whose UTF-16 order, which JavaScript uses, equals its code point order. */
function hasNativeOrder(value: Value): value is string {
  return typeof value === 'string' && !hasSurrogates(value);
}

export function median(list: Value, at: Site): Value {
  return getMiddleItem(sortList(list, at), at);
}

export function getMiddleItem(sorted: readonly Value[], at: Site): Value {
  if (sorted.length === 0) throw createPreludeFailure(`${at.command}: expected at least 1 item, got []`, at);
  return sorted[(sorted.length - 1) >> 1] as Value;
}
