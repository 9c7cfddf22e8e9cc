import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../support/processes.ts';

function createReleases(main: string): string {
  const directory = createScratchDirectory({
    'releases/7/main.ral': main,
    'releases/shared.ral': "let name = 'physical'",
    'shared.ral': "let name = 'textual'",
  });
  symlinkSync('releases/7', join(directory, 'current'));
  return directory;
}

test.each([
  ['a linked use', "let shared = use '../shared.ral'; echo $shared[name]"],
  ['a linked source', "source '../shared.ral'; echo $name"],
  ['a computed use', 'let shared = use "../$ARGS[0].ral"; echo $shared[name]'],
])('%s of .. beneath a symbolic link loads the file in the physical parent', async (_, main) => {
  const result = await runRalc(['run', 'current/main.ral', 'shared'], { cwd: createReleases(main) });
  expect(result).toMatchObject({ stdout: 'physical\n', status: 0 });
});

test('ralc run reads the script that the kernel finds at a path with ..', async () => {
  const cwd = createReleases('echo found');
  expect(await runRalc(['run', 'current/../7/main.ral'], { cwd })).toMatchObject({
    stdout: 'found\n',
    status: 0,
  });
});
