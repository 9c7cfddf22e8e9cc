import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { KeySequence } from './key-sequence.ts';
import { inheritNotation } from './map-notation.ts';
import { OrderedMap } from './ordered-map.ts';
import { SingleEntry } from './single-entry.ts';
import { sortStrings } from './strings.ts';
import { TableMap } from './table-map.ts';
import { Table } from './table.ts';
import {
  KEY_ORDER,
  getKind,
  MapView,
  type DecodedFields,
  type Fields,
  type RalMap,
  type Value,
} from './value.ts';

export type Entry = readonly [key: string, value: Value];

/** Emitted code copies a plain object to update it, so a map with more keys than this is a view. */
export const MAX_PLAIN_KEYS = 128;

// A literal or a decoder can still create a large plain object. Its sorted keys and its `TableMap` are
// cached.
const sortedKeyCache = /* @__PURE__ */ new WeakMap<Fields, readonly string[]>();
const tableMapCache = /* @__PURE__ */ new WeakMap<RalMap, TableMap>();

export function isMap(value: Value): value is RalMap {
  return value instanceof MapView || value?.constructor === Object || getKind(value) === 'Map';
}

export function lookupKey(map: RalMap, key: string): Value | undefined {
  if (map instanceof MapView) return map.get(key);
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function getMapSize(map: RalMap): number {
  return map instanceof MapView ? map.size : getFieldNames(map).length;
}

export function getSortedKeys(map: RalMap): readonly string[] {
  if (map instanceof MapView) return map.keys();
  const keys = getFieldNames(map);
  return keys.length > MAX_PLAIN_KEYS ? keys : sortStrings(keys as string[]);
}

export function getSortedEntries(map: RalMap): [string, Value][] {
  return getSortedKeys(map).map((key) => [key, lookupKey(map, key) as Value]);
}

/** Returns the keys in unspecified order, for operations whose result does not depend on it. */
export function getUnorderedKeys(map: RalMap): readonly string[] {
  return map instanceof MapView ? map.getUnorderedKeys() : getFieldNames(map);
}

/** Returns a new array for a small object, and a cached, sorted one for a large object. */
function getFieldNames(fields: Fields): readonly string[] {
  const cached = sortedKeyCache.get(fields);
  if (cached) return cached;
  const keys = Object.keys(fields);
  if (keys.length > MAX_PLAIN_KEYS) sortedKeyCache.set(fields, sortStrings(keys));
  return keys;
}

/** True for a decoded map, and for a map derived from one. */
export function hasSourceOrder(map: RalMap): boolean {
  return map instanceof MapView ? map instanceof OrderedMap : (map as DecodedFields)[KEY_ORDER] !== undefined;
}

/** The keys in the order that encoders write them: source order if `map` has one, and otherwise sorted. */
export function getEncodingKeys(map: RalMap): readonly string[] {
  if (map instanceof MapView) return map.getEncodingKeys();
  const leadingKeys = (map as DecodedFields)[KEY_ORDER];
  if (!leadingKeys) return getSortedKeys(map);
  const keys = Object.keys(map);
  if (leadingKeys.length === keys.length) return leadingKeys;
  return leadingKeys.length === 0 ? keys : [...new Set([...leadingKeys, ...keys])];
}

/** If `entries` repeats a key, its last value is used. */
export function createMap(entries: Iterable<Entry>): RalMap {
  const entryArray: readonly Entry[] = Array.isArray(entries) ? entries : [...entries];
  if (entryArray.length <= MAX_PLAIN_KEYS) return Object.fromEntries(entryArray);
  const table = new Table();
  for (const entry of entryArray) table.write(entry[0], entry[1]);
  return TableMap.fromTable(table);
}

/** Creates a map whose source order is `keys`, which must be distinct. */
export function createOrderedMap(
  keys: readonly string[],
  getValue: (key: string, index: number) => Value,
): RalMap {
  const map = createMap(keys.map((key, index) => [key, getValue(key, index)]));
  if (map instanceof TableMap) return new OrderedMap(map, new KeySequence([keys]));
  return Object.assign(map, { [KEY_ORDER]: keys });
}

/** The entries of `map` for `keys`, which must be distinct keys of it. Keeps its source order. */
export function selectKeys(map: RalMap, keys: readonly string[]): RalMap {
  if (keys.length === getMapSize(map)) return map;
  const getValue = (key: string): Value => lookupKey(map, key) as Value;
  if (!hasSourceOrder(map)) return createMap(keys.map((key) => [key, getValue(key)]));
  return inheritNotation(createOrderedMap(getKeySequence(map).sortKeys(keys), getValue), map);
}

/** `[...$map, $key: $value]` */
export function setEntry(map: Value, key: Value, value: Value, at: Site): RalMap {
  if (map instanceof TableMap) return map.with(expectKey(key, at), value);
  const base = expectSpreadableMap(map, at);
  const name = expectKey(key, at);
  if (hasSourceOrder(base)) return toOrderedMap(base).with(name, value);
  return getMapSize(base) === 0 ? new SingleEntry(name, value) : toTableMap(base).with(name, value);
}

/** `[...$map, name: $value]`. The compiler uses `setEntry` for an integer-like name, which an object would reorder. */
export function setFields(map: Value, fields: Fields, at: Site): RalMap {
  const base = expectSpreadableMap(map, at);
  if (!(base instanceof MapView)) return { ...base, ...fields };
  if (!(base instanceof OrderedMap)) return mergeEntries(base, fields);
  return Object.entries(fields).reduce((updated, [key, value]) => updated.with(key, value), base);
}

/**
 * Returns the entries of both maps; `high` takes precedence. If both have a source order, `low`'s keys come
 * first.
 */
export function mergeMaps(low: Value, high: Value, at: Site): RalMap {
  if (high instanceof SingleEntry) return setEntry(low, high.key, high.value, at);
  const lowMap = expectSpreadableMap(low, at);
  const highMap = expectSpreadableMap(high, at);
  return applySourceOrder(mergeEntries(lowMap, highMap), lowMap, highMap);
}

/** `[...$high, ...$low]`: as `mergeMaps`, but the keys of `high` come first, as written. */
export function spreadMaps(low: Value, high: Value, at: Site): RalMap {
  if (high instanceof SingleEntry) return setEntry(low, high.key, high.value, at);
  const lowMap = expectSpreadableMap(low, at);
  const highMap = expectSpreadableMap(high, at);
  return applySourceOrder(mergeEntries(lowMap, highMap), highMap, lowMap);
}

/** Takes time proportional to the size of the smaller map. The key order of the result is unspecified. */
function mergeEntries(lowMap: RalMap, highMap: RalMap): RalMap {
  const lowSize = getMapSize(lowMap);
  const highSize = getMapSize(highMap);
  if (lowSize === 0) return highMap;
  if (highSize === 0) return lowMap;
  if (lowSize + highSize <= MAX_PLAIN_KEYS && !(lowMap instanceof MapView || highMap instanceof MapView)) {
    return { ...lowMap, ...highMap };
  }
  const smaller = highSize <= lowSize ? highMap : lowMap;
  let merged = toTableMap(smaller === highMap ? lowMap : highMap);
  for (const key of getUnorderedKeys(smaller)) {
    if (smaller === highMap || merged.get(key) === undefined)
      merged = merged.with(key, lookupKey(smaller, key) as Value);
  }
  return merged;
}

/** Orders `merged` by its operands. An operand with a source order precedes one without. */
function applySourceOrder(merged: RalMap, left: RalMap, right: RalMap): RalMap {
  const isLeftFirst = hasSourceOrder(left);
  if (!isLeftFirst && !hasSourceOrder(right)) return merged;
  const [first, second] = isLeftFirst ? [left, right] : [right, left];
  if (merged === first) return first;
  const sequence = getKeySequence(first).concat(getKeySequence(second));
  if (merged instanceof MapView || getMapSize(merged) > MAX_PLAIN_KEYS)
    return inheritNotation(new OrderedMap(toTableMap(merged), sequence), left, right);
  const fields: DecodedFields = { ...merged, [KEY_ORDER]: sequence.toArray() };
  return inheritNotation(fields, left, right);
}

function getKeySequence(map: RalMap): KeySequence {
  return map instanceof OrderedMap ? map.sequence : new KeySequence([getEncodingKeys(map)]);
}

function toOrderedMap(map: RalMap): OrderedMap {
  if (map instanceof OrderedMap) return map;
  return inheritNotation(new OrderedMap(toTableMap(map), getKeySequence(map)), map);
}

function toTableMap(map: RalMap): TableMap {
  if (map instanceof OrderedMap) return map.entries;
  const cached = map instanceof TableMap ? map : tableMapCache.get(map);
  if (cached) return cached;
  const table = new Table();
  for (const key of getUnorderedKeys(map)) table.write(key, lookupKey(map, key) as Value);
  const view = TableMap.fromTable(table);
  if (view.size > MAX_PLAIN_KEYS) tableMapCache.set(map, view);
  return view;
}

/** Returns the field `key` of `value` for a map pattern, or undefined if it is absent. */
export function getPatternField(value: Value, key: string, at: Site): Value | undefined {
  if (isMap(value)) return lookupKey(value, key);
  throw new Failure(`cannot match ${getKind(value)} against a map pattern`, at);
}

export function expectKey(key: Value, at: Site): string {
  if (typeof key === 'string') return key;
  throw new Failure(`cannot use ${getKind(key)} as a map key: keys are Strings`, at);
}

function expectSpreadableMap(value: Value, at: Site): RalMap {
  if (isMap(value)) return value;
  throw new Failure(`\`...\` in a map literal expects a Map, got ${getKind(value)}`, at);
}
