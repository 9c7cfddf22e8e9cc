import { expect, test } from 'vitest';
import { createScratchDirectory, runRalc } from '../../../support/processes.ts';

test('stderr omits the message of a failure only if a command ended with its status', async () => {
  const cwd = createScratchDirectory({
    'tool.mjs': 'export function push() { throw new Error("git: exited with status 3"); }',
    'main.ral': [
      "let tool: [push: {Unit}] = use './tool.mjs'",
      'echo !{capture-result { !$tool[push] }}',
      "echo !{capture-result { sh -c 'exit 3' }}",
      "echo !{capture-result { retry 2 { sh -c 'kill -KILL $$' } }}",
    ].join('\n'),
  });
  expect(await runRalc(['run', 'main.ral'], { cwd })).toMatchObject({
    status: 0,
    stdout: [
      '[status: 1, stderr: push: git: exited with status 3, stdout: ]\n',
      '[status: 3, stderr: , stdout: ]\n',
      '[status: 137, stderr: , stdout: ]\n',
    ].join(''),
  });
});
