import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { expectOutcome, readExpectations } from '../../support/expectations.ts';
import {
  executeProcess,
  isInstalled,
  runRalc,
  ROOT,
  createScratchDirectory,
} from '../../support/processes.ts';

// Runs these cases as built executables; the case runner uses `ralc run`.
test.concurrent.for([
  'audit/transparency',
  'grants/sandbox',
  'handlers/masking',
  'scopes/guard-workers',
  'workers/cancel',
  'workers/watch',
])('%s has the same result when built', async (name, { onTestFinished, skip }) => {
  const source = readFileSync(join(ROOT, `fixtures/cases/${name}.ral`), 'utf8');
  const expected = readExpectations(source);
  for (const program of expected.needs) skip(!isInstalled(program), `${program} is not installed`);
  const cwd = createScratchDirectory({ 'case.ral': source }, onTestFinished);
  await runRalc(['build', 'case.ral', '-o', 'program'], { cwd });
  expectOutcome(await executeProcess(join(cwd, 'program'), [], { cwd }), expected);
});
