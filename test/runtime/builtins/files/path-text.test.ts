import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getLastComponent, removeLastComponent } from '../../../../runtime/builtins/files/path-components.ts';
import { createScratchDirectory, runRalc } from '../../../support/processes.ts';

function generateStrings(alphabet: string, maxLength: number, count: number): string[] {
  const strings = fc.string({ unit: fc.constantFrom(...alphabet), maxLength });
  return [...new Set(fc.sample(strings, { seed: 1, numRuns: count }))];
}

test.skipIf(process.platform !== 'linux').each([
  ['basename', getLastComponent],
  ['dirname', removeLastComponent],
])('%s agrees with the program', (program, compute) => {
  const paths = generateStrings('//.a', 7, 200);
  const script = `for path; do ${program} "$path"; done`;
  const expected = execFileSync('sh', ['-c', script, 'sh', ...paths], { encoding: 'utf8' });
  expect(paths.map((path) => `${compute(path)}\n`).join('')).toBe(expected);
});

test('glob finds exactly the file whose name escape-glob has escaped, also between braces', async () => {
  const generated = generateStrings('*?[]{},!-.\\~\n a1😀', 5, 400).filter((name) => !/^\.{0,2}$/.test(name));
  const names = [...generated, 'a*', 'a[*]', '{1..2}', '{a,1}', '**', '[!a]'];
  const cwd = createScratchDirectory(Object.fromEntries(names.map((name) => [`files/${name}`, ''])));
  const source = `let names = from-json
    to-json !{map { |name| let escaped = escape-glob $name
      return [!{glob "files/$escaped"}, !{glob "files/{$escaped,absent}"}] } $names}`;
  const { stdout, stderr } = await runRalc(['run', '-c', source], { cwd, input: JSON.stringify(names) });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(names.map((name) => [[`files/${name}`], [`files/${name}`]]));
});
