import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runRalc } from '../../../support/processes.ts';

test('the result of re-escape matches exactly its text, also under the flag x and in a class', async () => {
  const characters = fc.constantFrom(...'\\.+*?()|[]{}^$#&~-<>:, \t\n\u0085\u2003\0abdA1é😀');
  const texts = fc.sample(fc.string({ unit: characters, minLength: 1 }), { seed: 1, numRuns: 300 });
  const source = `let texts = from-json
    to-json !{map { |text| let escaped = re-escape $text
      map { |pattern| re-split $pattern "=$text=" } [$escaped, "(?x)$escaped", "[$escaped]+"] } $texts}`;
  const { stdout, stderr } = await runRalc(['run', '-c', source], { input: JSON.stringify(texts) });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(texts.map(() => Array(3).fill(['=', '='])));
});
