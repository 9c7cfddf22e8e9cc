import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createScratchDirectory, runRalc } from '../../support/processes.ts';

test('--format github names a file by its path from GITHUB_WORKSPACE', async () => {
  const paths = ['repository/svc/a.ral', 'repository/svc/b.ral', 'repository/c.ral', 'outside.ral'];
  const directory = createScratchDirectory(Object.fromEntries(paths.map((path) => [path, 'cat [1]\n'])));
  symlinkSync('repository', join(directory, 'link'));
  const cwd = join(directory, 'repository/svc');
  const args = [
    'check',
    '--format',
    'github',
    'a.ral',
    join(cwd, 'b.ral'),
    '../c.ral',
    '../../outside.ral',
    '-',
  ];
  const env = { GITHUB_WORKSPACE: join(directory, 'link') };
  const { stdout } = await runRalc(args, { cwd, env, input: 'cat [1]' });
  expect(stdout.match(/(?<=^::error file=)[^,]*/gm)).toEqual([
    'svc/a.ral',
    'svc/b.ral',
    'c.ral',
    '../../outside.ral',
    '<stdin>',
  ]);
});
