import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSite } from '../../../../runtime/base/site.ts';
import { shellQuote, shellSplit } from '../../../../runtime/builtins/strings/shell-words.ts';
import { executeProcess } from '../../../support/processes.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);
const word = fc.string({ unit: fc.constantFrom(...'q7 \t\n\'"\\$`!^#*?~=[]{}()-é😀'), maxLength: 12 });
const words = fc.sample(word, { seed: 1, numRuns: 2000 });
const quoted = words.map((text) => shellQuote(text, at)).join(' ');

test('sh parses the output of shell-quote into the original arguments', async () => {
  const { stdout } = await executeProcess('sh', [], { input: `printf '%s\\0' ${quoted}` });
  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});

test('shell-split is the inverse of shell-quote', () => {
  expect(shellSplit(quoted, at)).toEqual(words);
});

test.each([
  ['a \\\n  b', ['a', 'b']],
  ['\\\n a \\\n', ['a']],
  ['a \\\n# comment\nb', ['a', 'b']],
  ['a\\\nb \\\nc\\\n d', ['ab', 'c', 'd']],
  ["a \\\n'' b", ['a', '', 'b']],
])('shell-split removes the line continuations of %j', (text, expected) => {
  expect(shellSplit(text, at)).toEqual(expected);
});
