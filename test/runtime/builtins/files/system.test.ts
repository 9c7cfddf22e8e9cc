import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../../support/processes.ts';

test.skipIf(process.getuid() === 0)('is-readable, is-writable and glob respect permission bits', async () => {
  const cwd = createScratchDirectory({ unreadable: '', 'locked/file': '' });
  chmodSync(`${cwd}/unreadable`, 0);
  chmodSync(`${cwd}/locked`, 0);
  const source = "echo !{is-readable unreadable} !{is-writable unreadable}; glob '*/*'";
  const outcome = await runRalc(['run', '-c', source], { cwd });
  chmodSync(`${cwd}/locked`, 0o700);
  expect(outcome).toMatchObject({ stdout: 'false false\n', status: 1 });
  expect(outcome.stderr).toContain('locked: permission denied');
});

test('temporary files and directories are accessible only to their owner', async () => {
  const { stdout } = await runRalc(['run', '-c', 'to-lines [!{temp-dir}, !{temp-file}]'], {
    env: { TMPDIR: createScratchDirectory() },
  });
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((path) => statSync(path).mode & 0o777),
  ).toEqual([0o700, 0o600]);
});

test('unbounded input raises a catchable failure at the size limit', async () => {
  const source = 'try { from-bytes < /dev/zero; echo } { |e| echo $e[message] }';
  expect(await runRalc(['run', '-c', source])).toMatchObject({
    stdout: expect.stringContaining('500 MB'),
    status: 0,
  });
});
