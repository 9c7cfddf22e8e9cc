import { readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { trySystemCall } from '../../../runtime/os/errors.ts';
import { createScratchDirectory } from '../../support/processes.ts';
import { importLibrary } from '../entry/library.ts';

const SOURCE = `
let switch-and-read = { |link| ln -sfn releases/8 $link; from-string < version }
let visit = { |name| within [dir: $name] { exists version } }
`;

function createReleases(): string {
  const root = createScratchDirectory({ 'releases/7/version': 'seven', 'releases/8/version': 'eight' });
  symlinkSync('releases/7', join(root, 'current'));
  return root;
}

test('a call stays in the directory of its cwd option when the link is switched', async () => {
  const { switchAndRead } = await importLibrary(SOURCE);
  const cwd = join(createReleases(), 'current');
  expect(await switchAndRead.with({ cwd })(cwd)).toBe('seven');
});

test('calls leave no directory open, whether they succeed or fail', async () => {
  const { visit } = await importLibrary(SOURCE);
  const cwd = createReleases();
  for (let index = 0; index < 100; index++) {
    expect(await visit.with({ cwd })('current')).toBe(true);
    await expect(visit.with({ cwd })('missing')).rejects.toThrow(`${cwd}/missing: no such file`);
  }
  const openPaths = readdirSync('/proc/self/fd').map((name) =>
    trySystemCall(() => readlinkSync(`/proc/self/fd/${name}`)),
  );
  expect(openPaths.filter((path) => path?.startsWith(cwd))).toEqual([]);
});
