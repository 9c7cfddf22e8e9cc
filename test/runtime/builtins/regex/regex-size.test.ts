import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, runRalc, createScratchDirectory } from '../../../support/processes.ts';

test.each([
  ["re-match '^\\w+$' word", false],
  ['re-match !{lower W} word', true],
])('whether `%s` bundles the pattern parser: %s', async (call, isBundled) => {
  const cwd = createScratchDirectory({ 'main.ral': `echo !{${call}}` });
  await runRalc(['build', 'main.ral', '-o', 'built'], { cwd });
  expect(readFileSync(join(cwd, 'built'), 'utf8').includes('unclosed group')).toBe(isBundled);
  expect(await executeProcess(join(cwd, 'built'), [])).toMatchObject({ stdout: 'true\n', status: 0 });
});
