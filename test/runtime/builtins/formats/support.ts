import fc from 'fast-check';
import { expect } from 'vitest';
import { Failure } from '../../../../runtime/base/failure.ts';
import { createSite } from '../../../../runtime/base/site.ts';
import { JsonWriter } from '../../../../runtime/builtins/codecs/json/writer.ts';
import { Source } from '../../../../runtime/builtins/formats/source.ts';
import { createOrderedMap } from '../../../../runtime/values/map.ts';
import { normalizeInt } from '../../../../runtime/values/numbers.ts';
import { Float, type Value } from '../../../../runtime/values/value.ts';

export const at = createSite({ path: 'test.ral', text: '' }, 0, 0);

export const PROPERTY_OPTIONS = { seed: 13, numRuns: 300 };

export function createDecoder<T>(parse: (source: Source) => T): (text: string) => T {
  return (text) => parse(new Source(text, at));
}

/** JSON shows the key order, every digit, and whether a number is a Float. */
export function encodeJson(value: Value, isIndented = false): string {
  const writer = new JsonWriter(at, isIndented);
  writer.addValue(value, '');
  return Buffer.from(writer.takeBytes()).toString();
}

export function getFailureMessage(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (thrown) {
    expect(thrown).toBeInstanceOf(Failure);
    return (thrown as Failure).message;
  }
}

const FRAGMENTS = [...' \t\n\r\0\x7f\x85\u2028\uFEFFé😀#:-?,[]{}&*!|>\'"%@`\\=.~_01eExy', '---', '<<', 'no'];

export const arbitraryText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 6 }),
  fc.constantFrom('__proto__', '10', '2', 'null', '1979-05-27', '0755', '1:30'),
);

export const arbitraryScalar: fc.Arbitrary<Value> = fc.oneof(
  arbitraryText,
  fc.boolean(),
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(normalizeInt),
  fc.oneof(fc.nat(), fc.double({ noNaN: true, noDefaultInfinity: true })).map((value) => new Float(value)),
);

export function createArbitraryMap(member: fc.Arbitrary<Value>): fc.Arbitrary<Value> {
  return fc
    .uniqueArray(fc.tuple(arbitraryText, member), { selector: ([key]) => key, maxLength: 4 })
    .map((entries) =>
      createOrderedMap(
        entries.map(([key]) => key),
        (_, index) => entries[index][1],
      ),
    );
}

export function createArbitraryValue(leaf: fc.Arbitrary<Value>, depth = 3): fc.Arbitrary<Value> {
  if (depth === 0) return leaf;
  const member = createArbitraryValue(leaf, depth - 1);
  return fc.oneof(leaf, fc.array(member, { maxLength: 3 }), createArbitraryMap(member));
}
