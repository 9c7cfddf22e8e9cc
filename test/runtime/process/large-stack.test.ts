import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, runRalc, createScratchDirectory } from '../../support/processes.ts';

const RECURSION = `
  let depth = { |n| if $[$n == 0] { return 0 } else { return $[!{depth $[$n - 1]} + 1] } }
  echo !{depth 20000} ...$ARGS`;

async function buildProgram(source: string): Promise<string> {
  const cwd = createScratchDirectory({ 'main.ral': source });
  const outcome = await runRalc(['build', '--recursion-limit', '30000', 'main.ral', '-o', 'prog'], { cwd });
  expect(outcome).toMatchObject({ status: 0 });
  return cwd;
}

test('a program on standard input runs with the large stack', async () => {
  const cwd = await buildProgram(RECURSION);
  const outcome = await executeProcess(
    'sh',
    ['-c', '"$0" - a -b < prog && cat prog | "$0"', process.execPath],
    {
      cwd,
    },
  );
  expect(outcome).toMatchObject({ stdout: '20000 a -b\n20000\n', stderr: '', status: 0 });
});

test('inherited descriptors survive the restart', async () => {
  const cwd = await buildProgram(`${RECURSION}; sh -c 'echo three >&3; cat <&7'`);
  const outcome = await executeProcess('sh', ['-c', 'echo seven > input; ./prog 3> log 7< input'], { cwd });
  expect(outcome).toMatchObject({ stdout: '20000\nseven\n', status: 0 });
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('three\n');
});

test.each(['SIGTERM', 'SIGINT'] as const)(
  '%s runs the cleanup, and the process dies by it',
  async (signal) => {
    const cwd = await buildProgram("guard { sh -c 'echo ready; exec sleep 60' } { echo done > cleanup }");
    const child = spawn('./prog', { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(child.stdout, 'data');
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readFileSync(join(cwd, 'cleanup'), 'utf8')).toBe('done\n');
  },
);
