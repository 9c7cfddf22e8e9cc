import type { Site } from '../../base/site.ts';
import { countCharacters } from '../../values/characters.ts';
import { compareValues, isGreaterThan, isLessThan } from '../../values/compare.ts';
import { createKindFailure } from '../../values/expect.ts';
import { isList } from '../../values/list.ts';
import { isMap, getMapSize } from '../../values/map.ts';
import type { Value } from '../../values/value.ts';

export { areEqual as equal } from '../../values/compare.ts';

export { isGreater as gt, isLess as lt };

/** Unlike the operators `<` and `>`, `lt` and `gt` compare any two Strings lexicographically. */
function isLess(a: Value, b: Value, at: Site): boolean {
  return compareValues(a, b, at) < 0;
}

function isGreater(a: Value, b: Value, at: Site): boolean {
  return compareValues(a, b, at) > 0;
}

export function max(a: Value, b: Value, at: Site): Value {
  return isLessThan(a, b, at) ? b : a;
}

export function min(a: Value, b: Value, at: Site): Value {
  return isGreaterThan(a, b, at) ? b : a;
}

export function length(value: Value, at: Site): number {
  if (typeof value === 'string') return countCharacters(value, at);
  if (isList(value) || value instanceof Uint8Array) return value.length;
  if (isMap(value)) return getMapSize(value);
  throw createKindFailure('String, Bytes, List or Map', value, at);
}

export function isEmpty(value: Value, at: Site): boolean {
  return typeof value === 'string' ? value === '' : length(value, at) === 0;
}

export function id(value: Value, _at: Site): Value {
  return value;
}
