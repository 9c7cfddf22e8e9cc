import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import {
  appendToRope,
  concatRopes,
  prependToRope,
  toRope,
  MAX_COPY_LENGTH,
  sliceRope,
  type Rope,
} from './rope.ts';
import { getKind, ListView, type List, type Value } from './value.ts';

/** V8 aborts the process, with no catchable exception, when an array grows much beyond this length. */
const MAX_LIST_LENGTH = 100_000_000;

export function isList(value: Value): value is List {
  return Array.isArray(value) || value instanceof ListView;
}

/** The caller has checked the bounds. */
export function getListItem(list: List, index: number): Value {
  return Array.isArray(list) ? list[index] : (list as ListView).get(index);
}

/** Returns undefined for an `index` past the end. */
export function findListItem(list: List, index: number): Value | undefined {
  return Array.isArray(list) ? list[index] : (list as ListView).findItem(index);
}

export function listToArray(list: List): readonly Value[] {
  return Array.isArray(list) ? list : (list as ListView).toArray();
}

export function checkListLength(length: number, at: Site): void {
  if (length <= MAX_LIST_LENGTH) return;
  throw new Failure(`a list cannot contain ${length} items: the limit is ${MAX_LIST_LENGTH}`, at);
}

/** `[...$list, $item]` */
export function appendItem(list: Value, item: Value, at: Site): List {
  const items = expectSpreadableList(list, at);
  checkListLength(items.length + 1, at);
  return Array.isArray(items) && items.length < MAX_COPY_LENGTH
    ? [...items, item]
    : appendToRope(toRope(items), item);
}

/** `[$item, ...$list]` */
export function prependItem(item: Value, list: Value, at: Site): List {
  const items = expectSpreadableList(list, at);
  checkListLength(items.length + 1, at);
  return Array.isArray(items) && items.length < MAX_COPY_LENGTH
    ? [item, ...items]
    : prependToRope(item, toRope(items));
}

/** `[...$a, ...$b]` */
export function concatLists(a: Value, b: Value, at: Site): List {
  const left = expectSpreadableList(a, at);
  const right = expectSpreadableList(b, at);
  if (left.length === 0) return right;
  if (right.length === 0) return left;
  const length = left.length + right.length;
  if (length <= 2 * MAX_COPY_LENGTH) return [...listToArray(left), ...listToArray(right)];
  checkListLength(length, at);
  // A short operand is added to the outermost slice, which keeps slices long and the tree shallow.
  if (right.length <= MAX_COPY_LENGTH) return listToArray(right).reduce<Rope>(appendToRope, toRope(left));
  if (left.length > MAX_COPY_LENGTH) return concatRopes(toRope(left), toRope(right));
  return listToArray(left).reduceRight<Rope>((rope, item) => prependToRope(item, rope), toRope(right));
}

/** Returns the items from index `start` up to `end`. Both must be within bounds. */
export function sliceList(list: List, start: number, end: number): List {
  if (end - start === list.length) return list;
  if (end - start > MAX_COPY_LENGTH) return sliceRope(toRope(list), start, end);
  const items = new Array<Value>(end - start);
  for (let index = start; index < end; index++) items[index - start] = getListItem(list, index);
  return items;
}

/** Returns the items from index `start`, which `...rest` binds in a pattern. */
export function sliceListFrom(list: List, start: number): List {
  return sliceList(list, start, list.length);
}

/** Returns `value` if it is a List of `count` items, or of at least `count` if `hasRest`. Otherwise throws. */
export function matchList(value: Value, count: number, hasRest: boolean, at: Site): List {
  if (isList(value) && (hasRest ? value.length >= count : value.length === count)) return value;
  throw createPatternFailure(value, count, hasRest, at);
}

function createPatternFailure(value: Value, count: number, hasRest: boolean, at: Site): Failure {
  if (!isList(value)) return new Failure(`a list pattern needs a List, got ${getKind(value)}`, at);
  const expected = `${hasRest ? 'at least ' : ''}${count} ${count === 1 ? 'item' : 'items'}`;
  const hint = value.length > count ? 'end the pattern with ...rest to take the others' : undefined;
  return new Failure(`the pattern matches a list of ${expected}, but the list has ${value.length}`, at, {
    hint,
  });
}

/** `...$value`, among a command's arguments or a list's items. */
export function spreadItems(value: Value, at: Site): readonly Value[] {
  return listToArray(expectSpreadableList(value, at));
}

function expectSpreadableList(value: Value, at: Site): List {
  if (isList(value)) return value;
  throw new Failure(`cannot spread ${getKind(value)}: ... needs a List here`, at);
}
