import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { UTILITIES } from '../../../../runtime/builtins/utilities/catalog.ts';
import * as getters from '../../../../runtime/builtins/utilities/index.ts';
import { createScratchDirectory, ROOT, runRalc } from '../../../support/processes.ts';

const PAGE_PATH = join(ROOT, 'docs/processes.md');
const TABLE = /(?<=<!-- Generated from .* -->\n\n)(?:\|.*\n)+/;

const declarations = [...UTILITIES.values()];

test('each declaration names the getter of its utility', () => {
  expect(declarations.map(({ implementation }) => getters[implementation]().name)).toEqual([
    ...UTILITIES.keys(),
  ]);
});

test('the table of utilities matches the declarations', async () => {
  const rows = declarations.map(
    ({ name, options, exceptions = '' }) =>
      `| \`${name}\` | ${options.map((option) => `\`${option}\``).join(', ')} | ${exceptions} |`,
  );
  const table = ["| Utility | Options | Left to the system's program |", '| - | - | - |', ...rows, ''].join(
    '\n',
  );
  const page = readFileSync(PAGE_PATH, 'utf8').replace(TABLE, () => table);
  await expect(await format(page, { filepath: PAGE_PATH })).toMatchFileSnapshot(PAGE_PATH);
});

test('a program contains only the utilities that it names, and lists them as commands', async () => {
  const cwd = createScratchDirectory({ 'main.ral': 'mkdir a; rmdir a; ^cp a b' });
  expect(await runRalc(['build', 'main.ral', '--no-native', '-o', 'main'], { cwd })).toMatchObject({
    status: 0,
  });
  const code = readFileSync(join(cwd, 'main'), 'utf8');
  const bundledUtilities = declarations.filter(({ implementation }) => code.includes(implementation));
  expect(bundledUtilities.map(({ name }) => name)).toEqual(['mkdir', 'rmdir']);
  expect(await runRalc(['bundle', 'main.ral', '-o', 'out'], { cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'out/manifest.json'), 'utf8')).toMatch(/"cp",\s*"mkdir",\s*"rmdir"/);
});
