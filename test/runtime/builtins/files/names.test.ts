import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../../support/processes.ts';

function createLatin1Tree(): string {
  const cwd = createScratchDirectory({ 'plain.md': '', 'valid/\ufffd.md': '' });
  const encodePath = (path: string): Buffer => Buffer.from(`${cwd}/${path}`, 'latin1');
  writeFileSync(encodePath('caf\xe9.txt'), '');
  mkdirSync(encodePath('d\xff'));
  writeFileSync(encodePath('d\xff/app.log'), '');
  symlinkSync(Buffer.from('caf\xe9.txt', 'latin1'), encodePath('link'));
  return cwd;
}

test.runIf(process.platform === 'linux').each([
  ["glob '*.txt'", "'caf\\xe9.txt'"],
  ["glob '**/*.log'", "'d\\xff/app.log'"],
  ['list-dir .', "'./caf\\xe9.txt'"],
  ['file-info link', "'caf\\xe9.txt'"],
  ['resolve-path link', "/caf\\xe9.txt'"],
])('%s fails and names the file that is not UTF-8', async (call, name) => {
  const outcome = await runRalc(['run', '-c', `echo !{${call}}`], { cwd: createLatin1Tree() });
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(`${name} is not valid UTF-8`) });
});

test.runIf(process.platform === 'linux')('glob ignores an invalid name that it does not select', async () => {
  const outcome = await runRalc(['run', '-c', "echo !{glob '**/*.md'}"], { cwd: createLatin1Tree() });
  expect(outcome).toMatchObject({ status: 0, stdout: '[plain.md, valid/\ufffd.md]\n' });
});

const CHURN = `for (;;) {
  for (let index = 0; index < 20; index++) fs.mkdirSync('d/' + index + '/sub', { recursive: true });
  for (let index = 0; index < 20; index++) fs.rmSync('d/' + index, { recursive: true });
}`;

test.each(['d/**/*.log', 'd/*/*/*.log'])(
  'glob %s skips directories that are being removed',
  async (pattern) => {
    const cwd = createScratchDirectory({ 'd/kept/sub/a.log': '' });
    const remover = spawn(process.execPath, ['-e', CHURN], { cwd, stdio: 'ignore', timeout: 60_000 });
    const source = `echo !{nub !{map { |_| glob '${pattern}' } !{range 0 2000}}}`;
    const outcome = await runRalc(['run', '-c', source], { cwd });
    remover.kill();
    await once(remover, 'exit');
    expect(outcome).toMatchObject({ status: 0, stdout: '[[d/kept/sub/a.log]]\n' });
  },
);
