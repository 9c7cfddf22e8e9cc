import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, runRalc, createScratchDirectory } from '../../support/processes.ts';

const FILES = {
  'base.ral': 'let tools = [printf: allow, uname: allow]\nreturn [exec: $tools]',
  'narrow.ral': 'return [exec: [printf: allow, date: allow]]',
  'script.ral': `
    let allowed = { map { |call| succeeds { !$call > /dev/null } } [{ printf x }, { uname }, { date }] }
    echo !{allowed}
    grant [exec: ['system:': allow]] { echo !{allowed} }`,
};

test('profiles are intersected, and no grant can widen the result', async () => {
  const outcome = await runRalc(['run', '--capabilities', 'base.ral,narrow.ral', 'script.ral'], {
    cwd: createScratchDirectory(FILES),
  });
  expect(outcome).toMatchObject({ stdout: '[true, false, false]\n'.repeat(2), stderr: '', status: 0 });
});

test('a built program embeds its profile', async () => {
  const cwd = createScratchDirectory(FILES);
  await runRalc(['build', '--capabilities', 'base.ral', 'script.ral', '-o', 'program'], { cwd });
  const outcome = await executeProcess(join(cwd, 'program'), [], { cwd: createScratchDirectory() });
  expect(outcome).toMatchObject({ stdout: '[true, true, false]\n'.repeat(2), status: 0 });
});

test('a sourced profile can be used as an inline grant', async () => {
  const script = "grant !{source 'narrow.ral'} { printf ok; uname }";
  const outcome = await runRalc(['run', '-c', script], { cwd: createScratchDirectory(FILES) });
  expect(outcome).toMatchObject({ stdout: 'ok', status: 1 });
  expect(outcome.stderr).toContain("the grant does not allow running 'uname'");
});

test.concurrent.for([
  ['let net = false', 'expected a Map, got Unit'],
  ['return [network: false]', "unknown key 'network'"],
  ['return [fs: [read: [src]]]', "relative path 'src'"],
  ['fail [status: 9, message: unready]', 'unready'],
  ['exit 0', 'exited without returning a map'],
  ['return [1, a]', 'T0010'],
])('the profile `%s` stops the program from starting', async ([profile, cause], { onTestFinished }) => {
  const cwd = createScratchDirectory({ 'bad.ral': profile }, onTestFinished);
  const outcome = await runRalc(['run', '--capabilities', 'bad.ral', '-c', 'echo started'], { cwd });
  expect(outcome).toMatchObject({ stdout: '', status: 2 });
  expect(outcome.stderr).toContain(cause);
  expect(outcome.stderr).toContain('bad.ral');
});
