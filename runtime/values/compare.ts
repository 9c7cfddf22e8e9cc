import { createBuiltinFailure, Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { listToArray, isList } from './list.ts';
import { isMap, lookupKey, getMapSize, getUnorderedKeys } from './map.ts';
import { isInt, getNumericValue, rejectInexactComparison } from './numbers.ts';
import { compareNumerals } from './numerals.ts';
import { compareStrings } from './strings.ts';
import { formatKindAndText } from './format.ts';
import { Float, getKind, Opaque, Variant, type Value } from './value.ts';

export function areEqual(a: Value, b: Value, at: Site): boolean {
  return typeof a !== 'object' && typeof b !== 'object' ? a === b : areStructuresEqual(a, b, at);
}

export function isLessThan(a: Value, b: Value, at: Site): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a < b : compareOperands(a, b, at) < 0;
}

export function isGreaterThan(a: Value, b: Value, at: Site): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a > b : compareOperands(a, b, at) > 0;
}

export function isAtMost(a: Value, b: Value, at: Site): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a <= b : compareOperands(a, b, at) <= 0;
}

export function isAtLeast(a: Value, b: Value, at: Site): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a >= b : compareOperands(a, b, at) >= 0;
}

/** `compareValues` for the operators. Two numeric Strings must have the same order as text and as numbers. */
function compareOperands(a: Value, b: Value, at: Site): number {
  const order = compareValues(a, b, at);
  if (typeof a !== 'string' || typeof b !== 'string') return order;
  const numericOrder = compareNumerals(a, b);
  if (numericOrder === undefined || numericOrder === Math.sign(order)) return order;
  throw new Failure(
    `${formatKindAndText(a)} and ${formatKindAndText(b)} have different orders as text and as numbers`,
    at,
    {
      hint: 'convert both operands with `int` or `float`, as in `$[!{int $a} < !{int $b}]`, or compare text with `lt` or `gt`',
    },
  );
}

/**
 * Returns a negative number, 0 or a positive number. Throws unless `a` and `b` are both numbers or both
 * Strings.
 */
export function compareValues(a: Value, b: Value, at: Site): number {
  if (a instanceof Float && b instanceof Float) return a.value - b.value;
  return typeof a === 'string' && typeof b === 'string' ? compareStrings(a, b) : compareNumbers(a, b, at);
}

function compareNumbers(a: Value, b: Value, at: Site): number {
  if (isInt(a) && isInt(b)) return a < b ? -1 : Number(a > b);
  rejectInexactComparison(a, b, at);
  const x = getNumericValue(a);
  const y = getNumericValue(b);
  if (x === undefined || y === undefined) throw createIncomparableFailure(a, b, at);
  return x - y;
}

function createIncomparableFailure(a: Value, b: Value, at: Site): Failure {
  return createBuiltinFailure(at, `${getKind(a)} and ${getKind(b)} are not comparable`);
}

/**
 * Uses an explicit stack, because values can nest deeper than the call stack. The traversal continues after a
 * mismatch, so that a block at any position makes the comparison fail.
 */
function areStructuresEqual(a: Value, b: Value, at: Site): boolean {
  const pending: Value[] = [];
  let isEqual = areShallowEqual(a, b, pending, at);
  while (pending.length > 0) {
    if (!areShallowEqual(pending.pop() as Value, pending.pop() as Value, pending, at)) isEqual = false;
  }
  return isEqual;
}

/** Compares the top level of `a` and `b`, and pushes the pairs of their children onto `pending`. */
function areShallowEqual(a: Value, b: Value, pending: Value[], at: Site): boolean {
  if (a instanceof Opaque || b instanceof Opaque) return areNativesEqual(a, b, pending, at);
  if (a instanceof Float || b instanceof Float) {
    rejectInexactComparison(a, b, at);
    return getNumericValue(a) === getNumericValue(b);
  }
  if (a instanceof Variant) {
    return b instanceof Variant && a.tag === b.tag && areChildrenEqual(a.payload, b.payload, pending);
  }
  if (isList(a))
    return isList(b) && a.length === b.length && areItemsEqual(listToArray(a), listToArray(b), pending);
  if (a instanceof Uint8Array) return b instanceof Uint8Array && Buffer.compare(a, b) === 0;
  if (!isMap(a) || !isMap(b)) return a === b;
  if (getMapSize(a) !== getMapSize(b)) return false;
  let isEqual = true;
  for (const key of getUnorderedKeys(a))
    if (!areChildrenEqual(lookupKey(a, key), lookupKey(b, key), pending)) isEqual = false;
  return isEqual;
}

function areItemsEqual(a: readonly Value[], b: readonly Value[], pending: Value[]): boolean {
  let isEqual = true;
  for (let index = a.length - 1; index >= 0; index--)
    if (!areChildrenEqual(a[index], b[index], pending)) isEqual = false;
  return isEqual;
}

/** Compares absent and primitive children immediately. Pushes other pairs onto `pending` and returns true. */
function areChildrenEqual(a: Value | undefined, b: Value | undefined, pending: Value[]): boolean {
  if (a === undefined || b === undefined || (typeof a !== 'object' && typeof b !== 'object')) return a === b;
  pending.push(b, a);
  return true;
}

/** Builtins are the only comparable opaque values. They are equal if their names and bound arguments are. */
function areNativesEqual(a: Value, b: Value, pending: Value[], at: Site): boolean {
  const [x, y] = [a, b].map((value) => {
    if (!(value instanceof Opaque)) return undefined;
    if (value.native) return value.native;
    throw createIncomparableFailure(a, b, at);
  });
  if (!x || !y) return false;
  return x.name === y.name && areChildrenEqual(x.boundArguments, y.boundArguments, pending);
}
