import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nub, sortList } from '../../../runtime/builtins/lists/index.ts';
import { countCharacters } from '../../../runtime/values/characters.ts';
import { areEqual } from '../../../runtime/values/compare.ts';
import { hashValue } from '../../../runtime/values/hash.ts';
import { setEntry } from '../../../runtime/values/map.ts';
import { compareStrings } from '../../../runtime/values/strings.ts';
import { formatValue } from '../../../runtime/values/format.ts';
import { Float, Variant } from '../../../runtime/values/value.ts';
import { at, PROPERTY_OPTIONS } from './support.ts';

const text = fc.string({
  unit: fc.constantFrom('a', 'é', '\ud7ff', '\ue000', '\uffff', '😀', '😁', '\u{10ffff}'),
});
const compareUtf8 = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

test('strings are measured and ordered by code point', () => {
  const property = fc.property(text, text, text, (prefix, a, b) => {
    expect(countCharacters(a, at)).toBe([...a].length);
    expect(Math.sign(compareStrings(prefix + a, prefix + b))).toBe(compareUtf8(a, b));
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test('each sorting fast path agrees with a comparison sort', () => {
  const arrayOptions = { maxLength: 150, size: 'max' } as const;
  const property = fc.property(
    fc.array(text, arrayOptions),
    fc.array(fc.maxSafeInteger(), arrayOptions),
    (strings, integers) => {
      expect(sortList(strings, at)).toEqual(strings.toSorted(compareUtf8));
      expect(sortList(integers, at)).toEqual(integers.toSorted((a, b) => a - b));
    },
  );
  fc.assert(property, { ...PROPERTY_OPTIONS, numRuns: 50 });
});

const SCALARS = [
  null,
  true,
  0,
  1,
  'a',
  '1',
  2n ** 62n,
  Uint8Array.of(1),
  ...[-0, 1, 0.5, 2 ** 62].map((x) => new Float(x)),
];
const { value } = fc.letrec((tie) => {
  const entries = fc.array(fc.tuple(fc.constantFrom('a', 'b'), tie('value')), { maxLength: 2 });
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...SCALARS),
      fc.array(tie('value'), { maxLength: 2 }),
      entries.map(Object.fromEntries),
      entries.map((pairs) => pairs.reduce((map, [key, item]) => setEntry(map, key, item, at), {})),
      fc.option(tie('value'), { nil: undefined }).map((payload) => new Variant('tag', payload)),
    ),
  };
});

test('nub agrees with pairwise comparison', () => {
  const property = fc.property(fc.array(value, { maxLength: 80, size: 'max' }), (items) => {
    const expected = items.filter(
      (item, index) => items.findIndex((other) => areEqual(other, item, at)) === index,
    );
    expect(nub(items, at)).toEqual(expected);
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test('similar values rarely have colliding hashes', () => {
  const points = Array.from({ length: 40_000 }, (_, index) => [index % 200, Math.trunc(index / 200)]);
  expect(new Set(points.map(hashValue)).size).toBeGreaterThan(39_900);
  expect(new Set(points.map(([x, y]) => hashValue({ x, y: `${y}` }))).size).toBeGreaterThan(39_900);
});

test('a value may nest deeper than the call stack', () => {
  const createNestedValue = (end) =>
    Array(100_000)
      .fill(0)
      .reduce((inner) => new Variant('n', { k: [inner] }), end);
  const [original, copy, other] = [createNestedValue(1), createNestedValue(1), createNestedValue(2)];
  expect([areEqual(original, copy, at), areEqual(original, other, at)]).toEqual([true, false]);
  expect(hashValue(original)).toBe(hashValue(copy));
  expect(formatValue(original) === `${'`n [k: ['.repeat(100_000)}1${']]'.repeat(100_000)}`).toBe(true);
});
