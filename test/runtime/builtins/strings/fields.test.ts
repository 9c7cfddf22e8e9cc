import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSite } from '../../../../runtime/base/site.ts';
import { stringSplit, words } from '../../../../runtime/builtins/strings/index.ts';
import { indexValue } from '../../../../runtime/values/index-value.ts';
import { appendItem, listToArray } from '../../../../runtime/values/list.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);

test.each([
  ['words', (text) => words(text, at), (text) => text.match(/\P{White_Space}+/gu) ?? []],
  ['string-split', (text) => stringSplit('  ', text, at), (text) => text.split('  ')],
])('each field of %s is the same whether it is indexed or listed', (_, split, getExpected) => {
  const texts = fc.string({ unit: fc.constantFrom(...'   \t\u0085\ufeffab😀'), maxLength: 20, size: 'max' });
  const property = fc.property(texts, (text) => {
    const expected = getExpected(text);
    const fields = split(text);
    expect(expected.map((_, index) => indexValue(split(text), index, at))).toEqual(expected);
    expect(expected.map((_, index) => indexValue(fields, index, at))).toEqual(expected);
    expect(() => indexValue(split(text), expected.length, at)).toThrow();
    expect(listToArray(appendItem(split(text), 'last', at))).toEqual([...expected, 'last']);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
