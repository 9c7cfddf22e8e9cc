import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createScratchDirectory } from '../../../support/processes.ts';
import { importLibrary } from '../../entry/library.ts';
import { expectDeathBySigterm, testProgram } from '../../process/harness.ts';

const SOURCE = `
let run-loop = { |n| mkdir -p work; run-loop $[$n + 1] }
let write-forever = { |n| seq 1000; write-forever $[$n + 1] }
let mode = $ARGS[0]
if $[$mode == 'loop'] { echo ready; run-loop 0 }
if $[$mode == 'sleep'] { echo ready; sleep 1000 }
if $[$mode == 'guarded-loop'] { guard { echo ready; run-loop 0 } { touch cleaned-loop } }
if $[$mode == 'guarded-sleep'] { guard { echo ready; sleep 1000 } { touch cleaned-sleep } }
if $[$mode == 'output'] { guard { write-forever 0 } { touch cleaned-output } }
if $[$mode == 'workers'] {
  let loop-worker = spawn { run-loop 0 }
  let sleep-worker = spawn { sleep 1000 }
  sleep 0.05
  cancel $loop-worker
  cancel $sleep-worker
  echo done
}`;

testProgram('utilities serve signals, workers and a closed pipe', SOURCE, async (session) => {
  const { startShell, runShell } = session;
  for (const mode of ['loop', 'sleep', 'guarded-loop', 'guarded-sleep'])
    await expectDeathBySigterm(startShell(`exec prog ${mode}`));
  expect(
    await runShell('prog workers; (prog output; echo $? >status) | head -n 1; cat status; ls -d c*'),
  ).toMatchObject({
    stdout: 'done\n1\n141\ncleaned-loop\ncleaned-output\ncleaned-sleep\n',
    stderr: '',
  });
});

const LIBRARY = `
  let run-loop = { |n| test -n $n; run-loop $[$n + 1] }
  let run-sleep = { |seconds| sleep $seconds }
  let call-dirname-around = { |action| let before = dirname a/b; !$action; let after = dirname a/b; [$before, $after] }`;

test("a host's timers run during a loop of utilities and during sleep", async () => {
  const { runLoop, runSleep } = await importLibrary(LIBRARY);
  await expect(runLoop.with({ signal: AbortSignal.timeout(20) })(0)).rejects.toThrow('aborted');
  await expect(runSleep.with({ signal: AbortSignal.timeout(20) })('1000')).rejects.toThrow('aborted');
  const startTime = performance.now();
  await runSleep('0.05');
  expect(performance.now() - startTime).toBeGreaterThanOrEqual(50);
});

test('a mock that a callback puts on PATH is found', async () => {
  const { callDirnameAround } = await importLibrary(LIBRARY);
  const directory = createScratchDirectory();
  const installMock = () =>
    writeFileSync(join(directory, 'dirname'), '#!/bin/sh\necho mock', { mode: 0o755 });
  expect(await callDirnameAround.with({ env: { PATH: `${directory}:/usr/bin:/bin` } })(installMock)).toEqual([
    'a',
    'mock',
  ]);
});
