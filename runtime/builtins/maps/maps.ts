import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectMap, expectString } from '../../values/expect.ts';
import {
  lookupKey,
  mergeMaps,
  selectKeys,
  getMapSize,
  getSortedEntries,
  getSortedKeys,
  getUnorderedKeys,
} from '../../values/map.ts';
import type { List, RalMap, Value } from '../../values/value.ts';

export function keys(map: Value, at: Site): List {
  return getSortedKeys(expectMap(map, at));
}

export function values(map: Value, at: Site): List {
  const source = expectMap(map, at);
  return getSortedKeys(source).map((key) => lookupKey(source, key) as Value);
}

export function entries(map: Value, at: Site): List {
  return getSortedEntries(expectMap(map, at));
}

export function has(map: Value, key: Value, at: Site): boolean {
  return lookupKey(expectMap(map, at), expectString(key, at)) !== undefined;
}

export function get(map: Value, key: Value, fallback: Value, at: Site): Value {
  const value = lookupKey(expectMap(map, at), expectString(key, at));
  return value === undefined ? fallback : value;
}

/** Sets `$STATUS` as upstream's prelude does, where the last test is whether `map` has `key`. */
export function getWithStatus(cx: Context, map: Value, key: Value, fallback: Value, at: Site): Value {
  cx.task.status = has(map, key, at) ? 0 : 1;
  return get(map, key, fallback, at);
}

export function union(a: Value, b: Value, at: Site): RalMap {
  return mergeMaps(expectMap(a, at), expectMap(b, at), at);
}

export function intersection(a: Value, b: Value, at: Site): RalMap {
  const source = expectMap(a, at);
  const other = expectMap(b, at);
  const [smaller, larger] = getMapSize(source) <= getMapSize(other) ? [source, other] : [other, source];
  const commonKeys = getUnorderedKeys(smaller).filter((key) => lookupKey(larger, key) !== undefined);
  return selectKeys(source, commonKeys);
}

export function difference(a: Value, b: Value, at: Site): RalMap {
  const source = expectMap(a, at);
  const other = expectMap(b, at);
  const remainingKeys = getUnorderedKeys(source).filter((key) => lookupKey(other, key) === undefined);
  return selectKeys(source, remainingKeys);
}

/** Sets `$STATUS` as upstream's prelude does, where the last test is whether `b` has the last key of `a`. */
export function differenceWithStatus(cx: Context, a: Value, b: Value, at: Site): RalMap {
  const result = difference(a, b, at);
  const lastKey = getSortedKeys(a as RalMap).at(-1);
  cx.task.status = lastKey !== undefined && has(result, lastKey, at) ? 1 : 0;
  return result;
}
