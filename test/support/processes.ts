import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const RALC = join(ROOT, 'bin/ralc.cjs');

export interface ProcessResult {
  stdout: string;
  stderr: string;
  status: number | null;
  signal: string | null;
}

/** Runs `command` until it exits. `env` is merged into the environment of the test process. */
export function executeProcess(command: string, args: string[], { input = '', env = {}, ...options } = {}) {
  return new Promise<ProcessResult>((resolve, reject) => {
    const child = spawn(command, args, { timeout: 60_000, env: { ...process.env, ...env }, ...options });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    // A program may end without reading its input.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (status, signal) => resolve({ ...output, status, signal }));
  });
}

export function runRalc(args: string[], options = {}) {
  return executeProcess(process.execPath, ['--', RALC, ...args], options);
}

/**
 * Creates a directory with `files`, removed after the test. A concurrent test passes its own
 * `onTestFinished`.
 */
export function createScratchDirectory(
  files: Record<string, string | Uint8Array> = {},
  registerCleanup = onTestFinished,
) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'ralc-test-')));
  registerCleanup(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

export function isInstalled(program: string) {
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}
