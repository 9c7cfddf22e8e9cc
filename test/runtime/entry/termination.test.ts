import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { executeProcess, runRalc, createScratchDirectory } from '../../support/processes.ts';
import { createLinkedProject } from './linked-project.ts';

const WAIT_OPTIONS = { timeout: 30_000 };

/** Each function writes the ids of a child and a grandchild to `pids`. */
const LIBRARY = `
let _script = 'sleep 300 & echo $$ $! > pids.new; mv pids.new pids; wait'
let plain = { sh -c $_script }
let piped = { sh -c $_script | cat | from-string }
let parallel = { par { |_| sh -c $_script } [1] 1 }
let unresponsive = { sh -c "trap '' TERM; $_script" }
let draining = { within [kill-timeout: 60] { sh -c "trap 'sleep 2.5; touch drained; exit' TERM; $_script" } }
let daemon = { sh -c 'sleep 300 >/dev/null 2>&1 & echo $! > pids' }
let count = { |size| to-string !{head -c $size /dev/zero} | cat | wc -c }
`;

const WAIT_FOR_CHILDREN = `
const fs = await import('node:fs');
while (!fs.existsSync('pids')) await new Promise((resolve) => setTimeout(resolve, 10));
`;

/** The last lines of a worker thread's module. The message is posted after an iteration of its event loop. */
const REPORT_CHILDREN = `${WAIT_FOR_CHILDREN}
(await import('node:worker_threads')).parentPort.postMessage('ready');`;
const WAIT_FOR_REPORT = "await new Promise((resolve) => worker.once('message', resolve));";

function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch {
    return false;
  }
}

function readPids(cwd: string): number[] {
  const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split(' ').map(Number);
  onTestFinished(() => pids.filter(isRunning).forEach((pid) => process.kill(pid, 'SIGKILL')));
  return pids;
}

async function expectChildrenToEnd(cwd: string): Promise<void> {
  const pids = readPids(cwd);
  await expect.poll(() => pids.filter(isRunning), WAIT_OPTIONS).toEqual([]);
}

let compiledLibrary: string;

beforeAll(async () => {
  let removeDirectory = () => {};
  const cwd = createScratchDirectory({ 'lib.ral': LIBRARY }, (cleanup) => (removeDirectory = cleanup));
  const outcome = await runRalc(['build', 'lib.ral', '--format', 'esm', '-o', 'lib.mjs'], { cwd });
  expect(outcome).toMatchObject({ status: 0, stderr: '' });
  compiledLibrary = readFileSync(join(cwd, 'lib.mjs'), 'utf8');
  return removeDirectory;
});

function createProject(files: Record<string, string>): string {
  return createLinkedProject({ 'lib.mjs': compiledLibrary, ...files });
}

describe.skipIf(process.platform !== 'linux').each(['libc', 'portable'])('on %s', (backEnd) => {
  const env = { ...process.env, RALC_BACKEND: backEnd };

  /** Resolves once `host.mjs` has run `code` and printed a line. */
  async function startHost(code: string, files: Record<string, string> = {}) {
    const cwd = createProject({
      'host.mjs': `import * as library from './lib.mjs';\n${code}`,
      ...files,
    });
    const host = spawn(process.execPath, ['host.mjs'], { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void host.kill('SIGKILL'));
    const exited = once(host, 'exit');
    await Promise.race([once(host.stdout, 'data'), exited]);
    return { cwd, host, exited };
  }
  const startCall = (name: string, code = '') =>
    startHost(`library.${name}(); ${WAIT_FOR_CHILDREN} fs.writeSync(1, 'ready\\n'); ${code}`);

  test.each([
    ['plain', 'SIGTERM', ''],
    ['piped', 'SIGKILL', ''],
    ['parallel', 'SIGHUP', ''],
    ['unresponsive', 'SIGTERM', 'for (;;);'],
  ] as const)('the children of %s terminate when the host is killed by %s', async (name, signal, code) => {
    const { cwd, host, exited } = await startCall(name, code);
    host.kill(signal);
    expect(await exited).toEqual([null, signal]);
    await expectChildrenToEnd(cwd);
  });

  test('children terminate when the host exits, with their kill-timeout as the grace period', async () => {
    const { cwd, exited } = await startCall('draining', 'process.exit(3);');
    expect(await exited).toEqual([3, null]);
    await expectChildrenToEnd(cwd);
    expect(existsSync(join(cwd, 'drained'))).toBe(true);
  });

  test("the host's own signal listener takes precedence, and a finished command's daemon is left running", async () => {
    const { cwd, host, exited } = await startHost(`
      process.on('SIGTERM', async () => process.exit(Number(await library.count(7))));
      await library.daemon();
      console.log('ready');
      process.stdin.resume();
    `);
    const pids = readPids(cwd);
    host.kill('SIGTERM');
    expect(await exited).toEqual([7, null]);
    expect(pids.filter(isRunning)).toEqual(pids);
  });

  test.each([
    ['plain', '{}'],
    ['piped', '{}'],
    ['parallel', '{ trackUnmanagedFds: false }'],
  ])('terminating a worker thread in %s terminates its children but not the host', async (name, options) => {
    const { cwd, host, exited } = await startHost(
      `
      const { Worker } = await import('node:worker_threads');
      const worker = new Worker('./thread.mjs', ${options});
      ${WAIT_FOR_REPORT}
      await worker.terminate();
      console.log('terminated');
      process.stdin.resume().on('end', async () => (process.exitCode = Number(await library.count(7))));
      `,
      { 'thread.mjs': `import { ${name} } from './lib.mjs'; ${name}(); ${REPORT_CHILDREN}` },
    );
    await expectChildrenToEnd(cwd);
    host.stdin.end();
    expect(await exited).toEqual([7, null]);
  });

  test('the host survives the termination of worker threads during short commands', async () => {
    const cwd = createProject({
      'thread.mjs': `
        import { parentPort } from 'node:worker_threads';
        import { count } from './lib.mjs';
        for (;;) parentPort.postMessage(await count(1));`,
      'host.mjs': `
        import { once } from 'node:events';
        import { setTimeout as sleep } from 'node:timers/promises';
        import { Worker } from 'node:worker_threads';
        for (let delay = 0; delay < 12; delay++) {
          const worker = new Worker('./thread.mjs');
          await once(worker, 'message');
          await sleep(delay);
          await worker.terminate();
        }`,
    });
    expect(await executeProcess(process.execPath, ['host.mjs'], { cwd, env })).toMatchObject({ status: 0 });
  });

  test('a worker thread closes each descriptor once, and leaks none when it is terminated', async () => {
    const cwd = createProject({
      'thread.mjs': `
        import { count, piped } from './lib.mjs';
        for (const size of [300000, 200000]) if ((await count(size)) !== String(size)) throw new Error();
        piped(); ${REPORT_CHILDREN}`,
      'host.mjs': `
        import { readdirSync, rmSync } from 'node:fs';
        import { Worker } from 'node:worker_threads';
        const counts = [];
        for (let round = 0; round < 3; round++) {
          rmSync('pids', { force: true });
          const worker = new Worker('./thread.mjs');
          ${WAIT_FOR_REPORT}
          await worker.terminate();
          counts.push(readdirSync('/proc/self/fd').length);
        }
        console.log(counts[2] - counts[0]);`,
    });
    expect(await executeProcess(process.execPath, ['host.mjs'], { cwd, env })).toMatchObject({
      stdout: '0\n',
      stderr: '',
      status: 0,
    });
  });
});
