import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { executeProcess, isInstalled, RALC, ROOT, createScratchDirectory } from '../../support/processes.ts';

/** Every way to run a program. `build` contains the options of `ralc build`. */
const VARIANTS = [
  { name: 'ralc run on libc', backend: 'libc' },
  { name: 'ralc run on portable', backend: 'portable' },
  { name: 'built on libc', backend: 'libc', build: { native: true } },
  { name: 'built on portable', backend: 'portable', build: { native: false } },
];

// Most cases spend their time waiting for a child.
vi.setConfig({ maxConcurrency: 8 });

/** Building in this process avoids starting the compiler for each case. */
const compiler = createRequire(import.meta.url)(join(ROOT, 'dist/index.cjs'));

const WAIT_OPTIONS = { timeout: 30_000, interval: 10 };

/**
 * Checks one ral program in every variant, each in an empty directory. To the shell commands that
 * `checkProgram` runs, the program is the command `prog`.
 */
export function testProgram(title: string, source: string, checkProgram, options = {}) {
  const { requiredPrograms = [], skip = false, backends = ['libc', 'portable'] } = options;
  describe.skipIf(skip || !requiredPrograms.every(isInstalled)).concurrent(title, () => {
    for (const { name, backend, build } of VARIANTS.filter(({ backend }) => backends.includes(backend))) {
      test(name, async ({ onTestFinished }) => {
        const programDirectory = createScratchDirectory({}, onTestFinished);
        await installProgram(programDirectory, source, build);
        const PATH = [programDirectory, dirname(process.execPath), process.env.PATH].join(':');
        const env = { PATH, RALC_BACKEND: backend, NO_COLOR: '1', SHELL: '/bin/sh' };
        await checkProgram(createSession(createScratchDirectory({}, onTestFinished), env, onTestFinished));
      });
    }
  });
}

/** Expects the shell `command` to print exactly `stdout`, with empty standard error and status 0. */
export function testProgramOutput(
  title: string,
  source: string,
  command: string,
  stdout: string,
  options = {},
) {
  testProgram(
    title,
    source,
    async ({ runShell }) => expect(await runShell(command)).toMatchObject({ stdout, stderr: '', status: 0 }),
    options,
  );
}

async function installProgram(programDirectory: string, source: string, build: object | undefined) {
  const script = join(programDirectory, 'case.ral');
  const temporaryPath = join(programDirectory, 'prog.tmp');
  writeFileSync(script, source);
  if (build)
    expect((await compiler.build(script, { ...build, output: temporaryPath })).outputs).toEqual([
      temporaryPath,
    ]);
  else writeFileSync(temporaryPath, `#!/bin/sh\nexec node -- '${RALC}' run '${script}' "$@"\n`);
  // Copied by a child, since a file that this process has open for writing while it forks cannot be executed.
  await executeProcess('install', ['prog.tmp', 'prog'], { cwd: programDirectory });
}

function createSession(cwd: string, env, onTestFinished) {
  /** Starts a command in a new session, detached from the terminal of the test runner. */
  const startShell = (command = 'exec prog') => {
    const child = spawn('sh', ['-c', command], { cwd, env: { ...process.env, ...env }, detached: true });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => {});
    const signalGroup = (signal: string) => process.kill(-child.pid, signal);
    onTestFinished(() => {
      if (child.exitCode === null && child.signalCode === null) signalGroup('SIGKILL');
    });
    return {
      child,
      signalGroup,
      writeInput: (text: string) => child.stdin.write(text),
      waitForOutput: (text: string) => waitUntil(() => expect(output.stdout, output.stderr).toContain(text)),
      ended: new Promise((resolve) =>
        child.on('close', (status, signal) => resolve({ ...output, status, signal })),
      ),
    };
  };
  return {
    cwd,
    startShell,
    readFile: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    runShell(command = 'prog') {
      const running = startShell(command);
      running.child.stdin.end();
      return running.ended;
    },
    /** Starts the program under a pseudo-terminal, which receives keystrokes from `writeInput`. */
    startTerminal: () => startShell('exec script -qec "exec prog" /dev/null'),
  };
}

export function waitUntil(assertion) {
  return vi.waitFor(assertion, WAIT_OPTIONS);
}

/** Sends SIGTERM to a started program once it has printed `ready`, and expects it to die of that signal. */
export async function expectDeathBySigterm({ waitForOutput, child, ended }) {
  await waitForOutput('ready');
  child.kill('SIGTERM');
  expect((await ended).signal).toBe('SIGTERM');
}

/** A zombie counts as terminated, since reaping an orphan is the responsibility of init. */
export function isRunning(pid: string) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
