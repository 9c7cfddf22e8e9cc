import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../../runtime/base/failure.ts';
import { createSite } from '../../../../runtime/base/site.ts';
import { parseJson } from '../../../../runtime/builtins/codecs/json/parse.ts';
import { JsonWriter } from '../../../../runtime/builtins/codecs/json/writer.ts';
import { areEqual } from '../../../../runtime/values/compare.ts';
import {
  createMap,
  mergeMaps,
  selectKeys,
  spreadMaps,
  setEntry,
  setFields,
} from '../../../../runtime/values/map.ts';
import { normalizeInt } from '../../../../runtime/values/numbers.ts';
import { Float, MapView } from '../../../../runtime/values/value.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);
const decodeJson = (text: string) => parseJson(text, 1, at);

function encodeJson(value) {
  const writer = new JsonWriter(at);
  writer.addValue(value, '');
  return Buffer.from(writer.takeBytes()).toString();
}

function getSignificand(decimal: string) {
  return decimal.replace(/e.*|[-.]/g, '').replace(/^0+|0+$/g, '');
}

function getFailureMessage(text: string) {
  try {
    decodeJson(text);
    return undefined;
  } catch (thrown) {
    expect(thrown).toBeInstanceOf(Failure);
    return thrown.message;
  }
}

const strings = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ minLength: 120, maxLength: 300 }),
  fc.constantFrom('__proto__', 'constructor', '10', '9', '1.0', '", 2.0, "', '\\'),
);

const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    strings,
    fc.integer(),
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(normalizeInt),
    fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer()).map((x) => new Float(x)),
    fc.array(tie('value')),
    fc.array(fc.tuple(strings, tie('value'))).map(createMap),
  ),
}));

test('values round-trip through encoding and decoding', () => {
  fc.assert(
    fc.property(values, (value) => {
      const decoded = decodeJson(encodeJson(value));
      expect(areEqual(decoded, value, at)).toBe(true);
      expect(encodeJson(decoded)).toBe(encodeJson(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a number is a Float exactly when it is written with a point or an exponent', () => {
  const digits = fc.string({ unit: fc.constantFrom(...'00099915'), minLength: 1, maxLength: 22 });
  const property = fc.property(
    fc.bigInt(-(10n ** 17n), 10n ** 17n),
    fc.nat(17),
    digits,
    (large, droppedDigitCount, fraction) => {
      const integerPart = large / 10n ** BigInt(droppedDigitCount);
      expect(decodeJson(`[${integerPart},${integerPart}.${fraction},${integerPart}e0]`)).toMatchObject([
        normalizeInt(integerPart),
        { kind: 'Float', value: Number(`${integerPart}.${fraction}`) },
        { kind: 'Float', value: Number(integerPart) },
      ]);
      const text = `${integerPart}.${fraction}`;
      expect(getSignificand(encodeJson(decodeJson(text)))).toBe(getSignificand(text));
    },
  );
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('accepts what JSON.parse accepts, and reports the line and column of every error', () => {
  const token = fc.constantFrom(...'[]{},:"\\ \n-+.e012', '"a"', '1.0', 'true', '\\u00e9', '"k":');
  const property = fc.property(fc.string({ unit: token, maxLength: 7 }), (text) => {
    try {
      JSON.parse(text);
    } catch {
      return void expect(getFailureMessage(text)).toMatch(/ at line \d+ column \d+$/);
    }
    expect(getFailureMessage(text)).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 10_000 });
});

test.each([
  ['', 'expected a value, found the end of input at line 1 column 1'],
  ['{\n  "😀": 1,\n  "😀" 2}', "expected ':', found '2' at line 3 column 7"],
  ['[1,]', 'trailing comma at line 1 column 4'],
  ['{a: 1}', "expected a key in double quotes, found 'a' at line 1 column 2"],
  ['1 2', 'unexpected text after the value at line 1 column 3'],
  ['01', 'invalid number at line 1 column 1'],
  ['"a\nb"', 'expected the end of the string, found U+000A at line 1 column 3'],
  ['"\\x"', 'invalid escape at line 1 column 2'],
  ['"\\ud83d"', 'lone surrogate at line 1 column 2'],
  ['"\\uDE00"', 'lone surrogate at line 1 column 2'],
  ['9'.repeat(100_001), 'a number has more than 100000 characters at line 1 column 1'],
  ['['.repeat(128) + ']'.repeat(128), 'more than 127 nested levels at line 1 column 128'],
  ['['.repeat(1e6), 'more than 127 nested levels at line 1 column 128'],
])('reports syntax error %#', (text, message) => {
  expect(getFailureMessage(text)).toBe(message);
});

test('accepts a nesting depth of 127', () => {
  const text = '['.repeat(127) + ']'.repeat(127);
  expect(encodeJson(decodeJson(text))).toBe(text);
});

test('a string may contain millions of escapes', () => {
  expect(decodeJson(`["${'\\"'.repeat(2e6)}\\ud83d\\ude00",2.0]`)).toEqual([
    `${'"'.repeat(2e6)}😀`,
    new Float(2),
  ]);
});

test('a large object becomes a map that is cheap to update', () => {
  const keys = Array.from({ length: 200 }, (_, index) => `${index}`);
  const text = `{${keys.sort().map((key) => `"${key}":${key}.0`)}}`;
  expect(decodeJson(text)).toBeInstanceOf(MapView);
  expect(encodeJson(decodeJson(text))).toBe(text);
});

test('every version of a decoded map encodes in the order of a JavaScript Map', () => {
  const key = fc.oneof(
    fc.nat(300).map(String),
    fc.nat(300).map((n) => `k${n}`),
    fc.constant('__proto__'),
  );
  const keys = fc.uniqueArray(key, { maxLength: 200, size: 'max' });
  const operation = fc.constantFrom('entry', 'fields', 'merge', 'spread', 'select');
  const formatModel = (model: Map<string, number>) => `{${[...model].map(([name, n]) => `"${name}":${n}`)}}`;
  const createVersion = (names: string[], value: number) => {
    const model = new Map(names.map((name) => [name, value]));
    return { model, map: decodeJson(formatModel(model)) };
  };
  const property = fc.property(keys, fc.array(fc.tuple(operation, fc.nat(), key, keys)), (initial, steps) => {
    const versions = [createVersion(initial, 0)];
    for (const [name, baseIndex, newKey, otherKeys] of steps) {
      const value = versions.length;
      const { model, map } = versions[baseIndex % value];
      const other = createVersion(otherKeys, value);
      const kept = [...model].filter(([candidate]) => !other.model.has(candidate));
      const apply = {
        entry: () => ({ model: new Map(model).set(newKey, value), map: setEntry(map, newKey, value, at) }),
        fields: () => ({
          model: new Map(model).set('z', value).set('k1', value),
          map: setFields(map, { z: value, k1: value }, at),
        }),
        merge: () => ({ model: new Map([...model, ...other.model]), map: mergeMaps(map, other.map, at) }),
        spread: () => ({ model: new Map([...other.model, ...kept]), map: spreadMaps(map, other.map, at) }),
        select: () => ({
          model: new Map(kept),
          map: selectKeys(map, kept.map(([keptKey]) => keptKey).sort()),
        }),
      };
      versions.push(apply[name]());
    }
    for (const { model, map } of versions) expect(encodeJson(map)).toBe(formatModel(model));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
