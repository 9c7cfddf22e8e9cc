import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { findListItem, isList, getListItem } from './list.ts';
import { expectKey, isMap, lookupKey, getMapSize, getSortedKeys } from './map.ts';
import { getNumericValue } from './numbers.ts';
import { formatKindAndText, formatValue } from './format.ts';
import { getKind, type List, type RalMap, type Value } from './value.ts';

/** The hint for a missing key lists the keys only of a map up to this size. */
const MAX_LISTED_KEYS = 12;

/** `$target[key]` */
export function indexValue(target: Value, key: Value, at: Site): Value {
  if (isList(target)) {
    const item = typeof key === 'number' && key >= 0 ? findListItem(target, key) : undefined;
    return item === undefined ? getListItem(target, validateIndex(target, key, at)) : item;
  }
  if (!isMap(target)) {
    throw new Failure(
      `expected a List or a Map to index with ${formatKindAndText(key)}, got ${getKind(target)}`,
      at,
    );
  }
  const name = expectKey(key, at);
  const value = lookupKey(target, name);
  if (value === undefined) throw createMissingKeyFailure(target, name, at);
  return value;
}

/** Validates any `key` other than an in-range Int. A Float without a fractional part is accepted. */
function validateIndex(list: List, key: Value, at: Site): number {
  const index = getNumericValue(key);
  if (index === undefined || index < 0 || !Number.isInteger(index)) {
    const hint = key === -1 ? 'the last item is `!{last $list}`' : undefined;
    throw new Failure(`expected an Int >= 0 as the index of a list, got ${formatKindAndText(key)}`, at, {
      hint,
    });
  }
  if (index < list.length) return index;
  throw new Failure(`the list has no index ${formatValue(key)}: its length is ${list.length}`, at);
}

function createMissingKeyFailure(map: RalMap, key: string, at: Site): Failure {
  const size = getMapSize(map);
  const hint =
    size > 0 && size <= MAX_LISTED_KEYS
      ? `its keys are ${getSortedKeys(map).join(', ')}`
      : '`get $map KEY DEFAULT` falls back on a default, and `has $map KEY` tests for a key';
  return new Failure(`the map has no key '${key}'`, at, { hint });
}
