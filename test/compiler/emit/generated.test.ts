import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { compile } from '../../../compiler/driver/index.ts';
import { expectOutcome, readExpectations } from '../../support/expectations.ts';
import { runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';

const SNAPSHOTS = join(ROOT, 'fixtures/snapshots');
const sourceNames = readdirSync(SNAPSHOTS).filter((name) => name.endsWith('.ral'));

describe.each(sourceNames)('%s', (name) => {
  const path = join(SNAPSHOTS, name);

  test('compiles to its snapshot (`npm run generate` rewrites it)', async ({ expect }) => {
    const { diagnostics, output } = compile(path, { format: name === 'library.ral' ? 'esm' : 'exe' });
    expect(diagnostics).toEqual([]);
    await expect(output!.code).toMatchFileSnapshot(path.replace(/\.ral$/, '.js'));
  });

  test('prints its expected output', async () => {
    const expected = readExpectations(readFileSync(path, 'utf8'));
    expectOutcome(await runRalc(['run', path], { cwd: createScratchDirectory() }), expected);
  });
});
