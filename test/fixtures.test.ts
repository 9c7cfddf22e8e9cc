import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'vitest';
import { expectOutcome, readExpectations } from './support/expectations.ts';
import { isInstalled, runRalc, ROOT, createScratchDirectory } from './support/processes.ts';

const CASES = join(ROOT, 'fixtures/cases');

/** A case is `AREA/NAME.ral`, or `AREA/NAME/main.ral` with the files beside it. */
const cases = readdirSync(CASES, { recursive: true, encoding: 'utf8' })
  .filter((path) => /^[^/]+\/([^/]+\.ral|[^/]+\/main\.ral)$/.test(path))
  .sort();

/** These cases use `cat`, `sleep` and the like as children, so they also run without the in-process utilities. */
const CHILD_PROCESS_CASES = /^(?:commands|pipelines|redirects|workers)\//;

const runs = cases.flatMap((path) => [
  { title: path, path, env: {} },
  ...(CHILD_PROCESS_CASES.test(path)
    ? [{ title: `${path} with the system's utilities`, path, env: { RALC_UTILITIES: 'system' } }]
    : []),
]);

for (const { title, path, env } of runs) {
  const expected = readExpectations(readFileSync(join(CASES, path), 'utf8'));
  test.concurrent(title, async ({ onTestFinished, skip }) => {
    for (const program of expected.needs) skip(!isInstalled(program), `${program} is not installed`);
    const cwd = createScratchDirectory({}, onTestFinished);
    const script = basename(path);
    if (script === 'main.ral') cpSync(join(CASES, dirname(path)), cwd, { recursive: true });
    else cpSync(join(CASES, path), join(cwd, script));
    expectOutcome(
      await runRalc(['run', script, ...expected.args], { cwd, env, input: expected.input }),
      expected,
    );
  });
}
