import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, RALC, runRalc, createScratchDirectory } from '../../support/processes.ts';

const PRINT_VARIABLES =
  'for [HOME, USER, LOGNAME, PATH, SHELL, TERM, LANG, OS_NAME, OS_ARCH] { |name| echo $ENV[$name] }';
const runWithEnvironment = (variables, script) =>
  executeProcess('env', ['-i', ...variables, process.execPath, RALC, 'run', '-c', script]);

test('an empty environment has defaults for the script', async () => {
  const { stdout } = await runWithEnvironment([], `${PRINT_VARIABLES}; printenv SHLVL`);
  expect(stdout).toMatch(/^(.+\n){9}1\n$/);
});

test('inherited variables take precedence, and SHLVL is incremented', async () => {
  const { stdout } = await runWithEnvironment(
    ['TERM=dumb', 'USER=ada', 'SHLVL=4'],
    'printenv TERM USER; echo $ENV[LOGNAME]; printenv SHLVL',
  );
  expect(stdout).toBe('dumb\nada\nada\n5\n');
});

test('a worker still running at the end is cancelled, cleaned up and reaped', async () => {
  const cwd = createScratchDirectory();
  const script = `
    mkfifo started
    let _ = spawn { guard { sh -c 'echo $$ > started; exec sleep 300' } { sh -c 'echo cleaned > log' } }
    cat started`;
  const { stdout, status } = await runRalc(['run', '-c', script], { cwd });
  expect(status).toBe(0);
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('cleaned\n');
  expect(stdout).toMatch(/^\d+\n$/);
  expect(() => process.kill(Number(stdout), 0)).toThrow('ESRCH');
});
