import { chmodSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  createScratchDirectory,
  executeProcess,
  isInstalled,
  ROOT,
  runRalc,
} from '../../../support/processes.ts';
import { expectDeathBySigterm, testProgram } from '../../process/harness.ts';

testProgram(
  'with-temp-dir removes its directory on a signal',
  'with-temp-dir { |dir| echo data > "$dir/file"; echo ready; sleep 30 }',
  async ({ startShell, cwd }) => {
    await expectDeathBySigterm(startShell('TMPDIR=. exec prog'));
    expect(readdirSync(cwd)).toEqual([]);
  },
);

test('with-temp-file removes its file on exit, and appears in a trace', async () => {
  const cwd = createScratchDirectory();
  const args = ['run', '--trace', '-c', 'with-temp-file { |file| exit 3 }'];
  const outcome = await runRalc(args, { cwd, env: { TMPDIR: cwd } });
  expect(outcome.status).toBe(3);
  expect(outcome.stderr).toContain(`+ with-temp-file ${cwd}/ral-tmp-`);
  expect(readdirSync(cwd)).toEqual([]);
});

test('with-temp-dir removes inaccessible directories and names that are not UTF-8', async () => {
  const script = 'mkdir -p a/b/c; touch a/b/c/d "a/$(printf "\\377")"; chmod 0 a/b/c; chmod 555 a/b a .';
  const cwd = createScratchDirectory({ 'main.ral': `with-temp-dir { |dir| cd $dir; sh -ec '${script}' }` });
  const compiler = createRequire(import.meta.url)(join(ROOT, 'dist/index.cjs'));
  await compiler.build(join(cwd, 'main.ral'), { output: join(cwd, 'main'), native: false });
  chmodSync(cwd, 0o777);
  // Permission bits do not restrict root.
  const user = process.getuid() === 0 && { uid: 65534, gid: 65534 };
  const outcome = await executeProcess(process.execPath, ['main'], { cwd, env: { TMPDIR: cwd }, ...user });
  expect(outcome).toMatchObject({ stderr: '', status: 0 });
  expect(readdirSync(cwd)).toEqual(['main', 'main.ral']);
});

const canMount = isInstalled('unshare') && (await executeProcess('unshare', ['-rm', 'true'])).status === 0;

test.skipIf(!canMount)('with-temp-dir leaves a mounted directory intact, and reports it', async () => {
  const cwd = createScratchDirectory({ 'kept/file': '' });
  const source = 'with-temp-dir { |dir| mkdir "$dir/mounted"; mount --bind kept "$dir/mounted" }';
  const args = ['-rm', process.execPath, join(ROOT, 'bin/ralc.cjs'), 'run', '-c', source];
  const outcome = await executeProcess('unshare', args, { cwd, env: { TMPDIR: cwd } });
  expect(outcome.stderr).toMatch(/with-temp-dir: cannot remove .*\/mounted: resource busy/);
  expect(outcome.status).toBe(1);
  expect(readdirSync(join(cwd, 'kept'))).toEqual(['file']);
});
