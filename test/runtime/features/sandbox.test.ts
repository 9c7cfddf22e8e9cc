import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SYSTEM_PATHS } from '../../../runtime/features/grants/sandbox/mounts.ts';
import { isInstalled, runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';

const CLIENT = `require('net').connect(process.argv[2], '127.0.0.1')
  .on('data', (text) => process.stdout.write(text))
  .on('error', () => console.log('offline'))`;

test('net: false blocks connections to a loopback server, and no inner grant re-enables them', async ({
  skip,
}) => {
  skip(!isInstalled('bwrap'), 'bwrap is not installed');
  const server = createServer((socket) => socket.end('online\n'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const script = `
    let connect = { env $ARGS[0] client.cjs $ARGS[1] }
    grant [net: true] $connect
    grant [net: false] $connect
    grant [net: false] { grant [net: true] $connect }
    grant [fs: [read: [/]]] $connect
    grant [fs: [read: [/]], net: false] $connect
    grant [net: false] { touch written }
    echo !{exists written}`;
  const cwd = createScratchDirectory({ 'client.cjs': CLIENT });
  const outcome = await runRalc(['run', '-c', script, process.execPath, String(server.address().port)], {
    cwd,
  });
  expect(outcome).toMatchObject({ stdout: 'online\noffline\noffline\nonline\noffline\ntrue\n', status: 0 });
});

const createScript = (capabilities) => `
  try { grant ${capabilities} { /bin/sh -c ': > ran' } } { |e| echo $e[status] $e[message] }
  echo !{exists ran}`;
const SANDBOX_ERROR = /^1 cannot confine '\/bin\/sh' as the active grant requires: .*\nfalse\n$/;

test.each(['[net: false]', "[fs: [write: ['cwd:']]]"])('%s fails without bubblewrap', async (grant) => {
  const cwd = createScratchDirectory();
  const outcome = await runRalc(['run', '-c', createScript(grant)], { cwd, env: { PATH: '/nonexistent' } });
  expect(outcome.stdout).toMatch(SANDBOX_ERROR);
});

test('an exec grant needs no bubblewrap', async () => {
  const options = { cwd: createScratchDirectory(), env: { PATH: '/nonexistent' } };
  expect((await runRalc(['run', '-c', createScript("[exec: ['/bin/sh': allow]]")], options)).stdout).toBe(
    'true\n',
  );
});

test('a bwrap that confined programs could replace is not used', async () => {
  const cwd = createScratchDirectory({ 'tools/bwrap': '' });
  const options = { cwd, env: { PATH: join(cwd, 'tools') } };
  expect((await runRalc(['run', '-c', createScript("[fs: [write: ['cwd:']]]")], options)).stdout).toMatch(
    SANDBOX_ERROR,
  );
});

test('the manual lists every system path that stays readable', () => {
  const manual = readFileSync(join(ROOT, 'docs/grants.md'), 'utf8');
  expect(SYSTEM_PATHS.filter((path) => !manual.includes(`\`${path}\``))).toEqual([]);
});
