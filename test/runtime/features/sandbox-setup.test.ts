import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isInstalled, runRalc, createScratchDirectory } from '../../support/processes.ts';

const NO_MATCH = "/bin/sh -c 'exit 1'";
const UID_MAP_ERROR = 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1';

/** Runs `source` with a `bwrap` that is the shell script `mock`. */
async function runWithMock(mock: string, source: string) {
  const cwd = createScratchDirectory({ 'tools/bwrap': `#!/bin/sh\n${mock}`, log: 'old' });
  chmodSync(join(cwd, 'tools/bwrap'), 0o755);
  const env = { PATH: join(cwd, 'tools') };
  return { ...(await runRalc(['run', '-c', `grant [net: false] { ${source} }`], { cwd, env })), cwd };
}

test.each([
  `echo !{succeeds { ${NO_MATCH} }}`,
  `attempt { ${NO_MATCH} }; echo continued`,
  `${NO_MATCH} ? echo fallback`,
  `retry 3 { echo try >> attempts; if $[!{file-info attempts}[size] > 4] { exit 9 }; ${NO_MATCH} }`,
  `echo !{succeeds { await !{spawn { ${NO_MATCH} }} }}`,
  `echo !{par { |_| succeeds { ${NO_MATCH} } } [1] 1}`,
])('a setup error is not the result of the command in %s', async (source) => {
  const outcome = await runWithMock(UID_MAP_ERROR, source);
  expect(outcome).toMatchObject({ stdout: '', status: 1 });
  expect(outcome.stderr).toMatch(/cannot confine '\/bin\/sh'.*AppArmor.*setting up uid map/);
});

test('`try` catches the setup error of an old bwrap, which truncates no file', async () => {
  const mock = 'echo "bwrap: Unknown option --cap-drop" >&2; exit 1';
  const outcome = await runWithMock(mock, `try { ${NO_MATCH} >~ log } { |error| echo $error[message] }`);
  expect(outcome.stdout).toContain('bwrap is too old (bwrap: Unknown option --cap-drop)');
  expect(readFileSync(join(outcome.cwd, 'log'), 'utf8')).toBe('old');
});

test('a setup error after a successful launch is also reported as a setup error', async () => {
  const mock = `if [ -e "$0.broken" ]; then ${UID_MAP_ERROR}; fi`;
  const source = `/bin/sh -c :; echo > tools/bwrap.broken; echo !{succeeds { ${NO_MATCH} }}`;
  expect(await runWithMock(mock, source)).toMatchObject({ stdout: '', status: 1 });
});

test.runIf(isInstalled('bwrap'))('status 1 of a confined command is still its result', async () => {
  const source = `grant [net: false, fs: [read: ['cwd:']]] { echo !{succeeds { ${NO_MATCH} }} }`;
  expect(await runRalc(['run', '-c', source], { cwd: createScratchDirectory() })).toMatchObject({
    stdout: 'false\n',
    status: 0,
  });
});
