import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createScratchDirectory, executeProcess, runRalc } from '../../support/processes.ts';

test('a manifest lists the literal programs of exec and run-command, and locates the computed ones', async () => {
  const cwd = createScratchDirectory({
    'literal.ral': 'run-command [cat, ...$ARGS]\nexec sh -c true\n',
    'computed.ral': 'run-command $ARGS\nlet run = $run-command\nexec ...$ARGS\n',
  });
  await runRalc(['bundle', 'literal.ral', 'computed.ral', '--no-native', '-o', 'out'], { cwd });
  const { entries } = JSON.parse(readFileSync(join(cwd, 'out/manifest.json'), 'utf8'));
  const findEntry = (name: string) => entries.find((entry) => entry.name === name);
  expect(findEntry('literal')).toMatchObject({ commands: ['cat', 'sh'], complete: true });
  expect(findEntry('computed')).toMatchObject({
    commands: [],
    complete: false,
    computedCommands: ['computed.ral:1:1', 'computed.ral:2:11', 'computed.ral:3:1'],
  });
  expect(await executeProcess(join(cwd, 'out/preflight'), [])).toMatchObject({
    stdout: expect.stringMatching(/not checked.*computed\.ral:3:1/),
    status: 0,
  });
});
