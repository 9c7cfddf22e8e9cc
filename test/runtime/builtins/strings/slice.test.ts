import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSite } from '../../../../runtime/base/site.ts';
import { length } from '../../../../runtime/builtins/comparison/comparison.ts';
import { slice } from '../../../../runtime/builtins/strings/strings.ts';
import { concatenate } from '../../../../runtime/values/characters.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);

test('length and slice count code points, at any offset of a long string and in any call order', () => {
  const texts = fc.constantFrom(
    'ab€'.repeat(400),
    '😀'.repeat(512),
    'a😀😀€b'.repeat(300),
    `${'a'.repeat(600)}😀b`,
  );
  const property = fc.property(texts, fc.nat(1600), fc.nat(700), (text, start, count) => {
    expect(length(text, at)).toBe([...text].length);
    expect(slice(text, start, count, at)).toBe([...text].slice(start, start + count).join(''));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('length is exact for strings that are repeatedly extended and shortened', () => {
  const step = fc.tuple(fc.nat(2), fc.nat(2), fc.constantFrom('ab', '😀', '€', 'x😀'.repeat(100)), fc.nat(3));
  const property = fc.property(fc.array(step, { minLength: 30 }), (steps) => {
    const texts = ['a'.repeat(300), '😀'.repeat(150), '€😀'.repeat(200)];
    for (const [source, target, affix, droppedCount] of steps) {
      const characters = [...(affix + texts[source] + affix)];
      const extended = concatenate([affix, texts[source], affix], at);
      expect(length(extended, at)).toBe(characters.length);
      const kept = characters.slice(droppedCount, characters.length - droppedCount);
      texts[target] = slice(extended, droppedCount, kept.length, at);
      expect([texts[target], length(texts[target], at)]).toEqual([kept.join(''), kept.length]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('length is exact for strings of equal UTF-16 length that grow in step', () => {
  const sites = [0, 1, 2].map((start) => createSite(at.file, start, start));
  const step = fc.tuple(fc.constantFrom('ab', '😀'), fc.nat(2), fc.option(fc.nat(2)));
  const property = fc.property(fc.array(step, { minLength: 60 }), (steps) => {
    const texts = ['a'.repeat(300), '😀'.repeat(150), 'ab😀'.repeat(75)];
    steps.forEach(([suffix, templateSite, lengthSite], index) => {
      const text = (texts[index % 3] = concatenate([texts[index % 3], suffix], sites[templateSite]));
      if (lengthSite !== null) expect(length(text, sites[lengthSite])).toBe([...text].length);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
