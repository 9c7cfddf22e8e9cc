import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { executeProcess, ROOT } from '../../support/processes.ts';
import { createConsumerProject, getTarballPath } from './consumer.ts';

const SCRIPT = { 'deploy.ral': 'printf "to $ARGS[0]" | /usr/bin/tr a-z A-Z\n' };
const RALC = 'node_modules/.bin/ralc';

test('the tarball does not contain the path of the directory where it was packed', async () => {
  const packed = await getTarballPath();
  expect(gunzipSync(readFileSync(packed)).includes(dirname(packed))).toBe(false);
});

test('without the optional koffi, only --native and --target are rejected', async () => {
  const cwd = await createConsumerProject(SCRIPT);
  for (const name of ['koffi', '@koromix']) rmSync(join(cwd, 'node_modules', name), { recursive: true });
  const env = { RALC_BACKEND: '' };
  expect((await executeProcess(RALC, ['deploy.ral', 'test'], { cwd, env })).stdout).toBe('TO TEST');
  expect(await executeProcess(RALC, ['build', 'deploy.ral', '--native'], { cwd })).toMatchObject({
    stderr: expect.stringMatching(/^ralc: --native needs .*koffi.*\n$/),
    status: 1,
  });
  expect(await executeProcess(RALC, ['build', 'deploy.ral', '--target', 'linux-x64'], { cwd })).toMatchObject(
    {
      stderr: expect.stringMatching(/npm install .*@koromix\/koffi-linux-x64@\d/),
      status: 1,
    },
  );
  expect(await executeProcess(RALC, ['build', 'deploy.ral'], { cwd })).toMatchObject({
    stderr: '',
    status: 0,
  });
  expect((await executeProcess('./deploy', ['test'], { cwd, env })).stdout).toBe('TO TEST');
});

test('the library is typed, and can be imported or required', async () => {
  const program = `import { build, check } from 'ralc';
    const status: number = check('deploy.ral').status;
    // @ts-expect-error: there is no such format
    const buildWithInvalidFormat = () => build('deploy.ral', { format: 'amd' });
    build('deploy.ral').then(({ outputs }) => console.log(status, outputs));`;
  const cwd = await createConsumerProject({ ...SCRIPT, 'a.mts': program, 'b.cts': program });
  const tsc = ['node_modules/typescript/bin/tsc', '--strict', '--module', 'nodenext', 'a.mts', 'b.cts'];
  expect(await executeProcess(process.execPath, tsc, { cwd })).toMatchObject({ stdout: '', status: 0 });
  for (const file of ['a.mjs', 'b.cjs']) {
    expect(await executeProcess(process.execPath, [file], { cwd })).toMatchObject({
      stdout: "0 [ 'deploy' ]\n",
      stderr: '',
    });
  }
});

test('a --sea binary runs with no Node and no environment', async ({ skip }) => {
  skip(Boolean(process.config.variables.node_shared), 'this Node is not self-contained');
  const cwd = await createConsumerProject({ 'show.ral': 'echo $SCRIPT ...$ARGS | /bin/cat\nexit 3\n' });
  expect(await executeProcess(RALC, ['build', 'show.ral', '--sea'], { cwd })).toMatchObject({
    stdout: '',
    stderr: '',
    status: 0,
  });
  const args = ['--help', '--version', '--', '-e'];
  const outcome = await executeProcess('env', ['-i', 'RALC_BACKEND=libc', './show', ...args], { cwd });
  expect(outcome).toMatchObject({
    stdout: `${join(cwd, 'show')} ${args.join(' ')}\n`,
    stderr: '',
    status: 3,
  });
});

test.each([
  ['publint', ['run', '--strict']],
  ['attw', []],
])('%s reports no problem in the tarball', async (tool, args) => {
  const { stdout, status } = await executeProcess(join(ROOT, 'node_modules/.bin', tool), [
    ...args,
    await getTarballPath(),
  ]);
  expect(status, stdout).toBe(0);
});
