import { join } from 'node:path';
import { expect, test } from 'vitest';
import { executeProcess, runRalc, createScratchDirectory } from '../../support/processes.ts';
import { createLinkedProject } from './linked-project.ts';

const LIBRARY = `
let work = {
  let shouted = echo quiet | tr a-z A-Z | cat
  let _abandoned = spawn { sh -c 'sleep 60 & wait' }
  guard { par { |n| succeeds { /bin/true $n } } [1, 2, 3] 2 } { /bin/true }
  attempt { sh -c 'exit 3' | cat }
  return $shouted
}
let short-sleep = { sleep 0.3 }
let stall = { sleep 60 | cat }
let leave = { exit 3 }
let mappings = { sh -c 'cat /proc/$PPID/maps' }
`;

const HOST = `
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { leave, mappings, shortSleep, stall, work } from './lib.mjs';

const readResources = () => ({
  descriptors: readdirSync('/proc/self/fd').length,
  children: readFileSync('/proc/self/task/' + process.pid + '/children', 'utf8'),
  listeners: process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
  caught: /SigCgt.*/.exec(readFileSync('/proc/self/status', 'utf8'))[0],
  resources: process.getActiveResourcesInfo(),
});
const readSettledResources = () => sleep(50).then(readResources);
const makeCalls = async () => {
  await work();
  await leave().catch(() => {});
  await stall.with({ signal: AbortSignal.timeout(50), stdin: 'unread' })().catch(() => {});
};

// Node keeps standard error open, and opens a few permanent descriptors for the first stream and the first child.
void process.stderr;
const initial = await readSettledResources();
await makeCalls();
const before = await readSettledResources();
await makeCalls();
const after = await readSettledResources();

let tickCount = 0;
const timer = setInterval(() => tickCount++, 10);
await shortSleep();
clearInterval(timer);
console.log(JSON.stringify({ initial, before, after, tickCount, usesLibc: (await mappings()).includes('koffi') }));
`;

test.for(['libc', 'portable'])(
  'on %s, a call leaks no resources and does not block the event loop',
  async (backEnd, { skip }) => {
    skip(process.platform !== 'linux', 'it reads /proc');
    const cwd = createLinkedProject({ 'lib.ral': LIBRARY, 'host.mjs': HOST });
    await runRalc(['build', 'lib.ral', '--format', 'esm', '-o', 'lib.mjs'], { cwd });
    const env = { RALC_BACKEND: backEnd === 'portable' ? backEnd : undefined };
    const { stdout, stderr } = await executeProcess(process.execPath, ['host.mjs'], { cwd, env });
    expect(stderr).toBe('');
    const { initial, before, after, tickCount, usesLibc } = JSON.parse(stdout);
    expect(after).toEqual(before);
    expect(after).toMatchObject({ children: '', resources: initial.resources, listeners: initial.listeners });
    expect(tickCount).toBeGreaterThan(1);
    expect(usesLibc).toBe(backEnd === 'libc');
  },
);

test("standalone modules need no dependencies, and recognize each other's errors", async () => {
  const cwd = createScratchDirectory({
    'lib.ral': "let fails = { sh -c 'exit 3' }",
    'host.mjs': `import { fails } from './one.mjs';
      import other from './other.cjs';
      await fails().catch((error) => console.log(error instanceof other.RalError, error.status));`,
  });
  await runRalc(['build', 'lib.ral', '--format', 'esm', '--standalone', '-o', 'one.mjs'], { cwd });
  await runRalc(['build', 'lib.ral', '--format', 'cjs', '--standalone', '-o', 'other.cjs'], { cwd });
  expect(await executeProcess(process.execPath, [join(cwd, 'host.mjs')])).toMatchObject({
    stdout: 'true 3\n',
    stderr: '',
  });
});
