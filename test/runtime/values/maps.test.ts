import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  isMap,
  lookupKey,
  createMap,
  mergeMaps,
  getMapSize,
  getSortedEntries,
  setEntry,
  setFields,
} from '../../../runtime/values/map.ts';
import { at, PROPERTY_OPTIONS } from './support.ts';

const EDGE_CASE_KEYS = ['__proto__', 'constructor', 'toString', 'then', '10', '9', '', '\uffff', '😀'];
const KEYS = [...EDGE_CASE_KEYS, ...Array.from({ length: 200 }, (_, index) => `k${index}`)];
const IN_UTF8_ORDER = KEYS.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));

const operation = fc.record({
  name: fc.constantFrom('set', 'set', 'overwrite', 'fields', 'merge', 'build', 'object', 'sort'),
  age: fc.oneof(fc.constant(0), fc.nat(30)),
  other: fc.nat(30),
  keys: fc.array(fc.constantFrom(...KEYS), { maxLength: 250, size: 'max' }),
});

test('every version of a map stays equal to a Map that was copied at each step', () => {
  const property = fc.property(fc.array(operation, { maxLength: 25, size: 'max' }), (operations) => {
    const versions = [{ map: Object.freeze({}), model: new Map() }];
    let serial = 0;
    for (const { name, age, other, keys } of operations) {
      let { map, model } = versions.at(-1 - (age % versions.length));
      const writtenKeys = name === 'overwrite' ? Array(12).fill(keys).flat() : keys.slice(0, other ** 2);
      const entries = writtenKeys.map((key) => [key, ++serial % 7 === 0 ? null : serial]);
      const high = versions[other % versions.length];
      if (name === 'sort') getSortedEntries(map);
      else if (name === 'build') [map, model] = [createMap(entries.values()), new Map(entries)];
      else if (name === 'object')
        [map, model] = [Object.freeze(Object.fromEntries(entries)), new Map(entries)];
      else if (name === 'merge')
        [map, model] = [mergeMaps(map, high.map, at), new Map([...model, ...high.model])];
      else {
        if (name === 'fields') map = setFields(map, Object.fromEntries(entries), at);
        else for (const [key, value] of entries) map = setEntry(map, key, value, at);
        model = new Map([...model, ...entries]);
      }
      versions.push({ map, model });
    }
    for (const { map, model } of versions) {
      const entries = IN_UTF8_ORDER.filter((key) => model.has(key)).map((key) => [key, model.get(key)]);
      expect([isMap(map), getMapSize(map)]).toEqual([true, model.size]);
      expect(JSON.stringify(getSortedEntries(map))).toBe(JSON.stringify(entries));
      expect(KEYS.filter((key) => lookupKey(map, key) !== model.get(key))).toEqual([]);
    }
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test('each of many versions retains its own value of a key', () => {
  const versions = [{}];
  for (let step = 0; step < 20_000; step++)
    versions.push(setEntry(versions[step], `k${step % 500}`, step, at));
  const mismatches = versions.slice(1).filter((map, step) => lookupKey(map, 'k0') !== step - (step % 500));
  expect(mismatches).toHaveLength(0);
});

test('reading a key of any version and then updating the newest keeps every version', () => {
  const versions = [{}];
  for (let step = 0; step < 2000; step++) {
    const count = lookupKey(versions[step], `k${step % 5}`) ?? 0;
    if (step % 7 === 0) lookupKey(versions[step >> 1], `k${step % 3}`);
    versions.push(setEntry(versions[step], `k${step % 5}`, count + 1, at));
  }
  expect(versions.map((map) => lookupKey(map, 'k0') ?? 0)).toEqual(
    versions.map((_, step) => Math.ceil(step / 5)),
  );
});

test('versions derived from one large map are independent', () => {
  const base = createMap(Array.from({ length: 20_000 }, (_, index) => [`k${index}`, index]));
  const branches = Array.from({ length: 30_000 }, (_, index) => setEntry(base, `new${index}`, index, at));
  expect(
    branches.every((map, index) => getMapSize(map) === 20_001 && lookupKey(map, `new${index}`) === index),
  ).toBe(true);
  expect([getMapSize(base), lookupKey(base, 'new0'), lookupKey(branches[1], 'new0')]).toEqual([
    20_000,
    undefined,
    undefined,
  ]);
});
