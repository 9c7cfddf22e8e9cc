import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createScratchDirectory, RALC } from '../../../support/processes.ts';
import { waitUntil } from '../../process/harness.ts';
import { WITHOUT_PROXIES } from '../network/servers.ts';

/** The trap lets the shell outlive Ctrl-C, and compare the terminal's modes. */
const SHELL_SCRIPT = `trap : INT QUIT; stty -g > before; eval "$COMMAND"; status=$?; stty -g > after; exit $status`;

/** Starts the program `source` on a pseudo-terminal. To the shell `command` it is the function `prog`. */
export function startOnTerminal(source: string, { command = 'prog', env = {}, files = {} } = {}) {
  const cwd = createScratchDirectory({ ...files, 'main.ral': source });
  const COMMAND = `prog() { "$NODE" -- "$RALC" run main.ral; }; ${command}`;
  const variables = { NODE: process.execPath, RALC, COMMAND, SHELL: '/bin/sh', TERM: 'xterm', NO_COLOR: '1' };
  const child = spawn('script', ['-qec', SHELL_SCRIPT, '/dev/null'], {
    cwd,
    env: { ...process.env, ...WITHOUT_PROXIES, ...variables, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const closed = new Promise((resolve) => child.on('close', resolve));
  const readFile = (name: string) => readFileSync(join(cwd, name), 'utf8');
  let output = '';
  let offset = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  /** Waits for `text` in the output that earlier calls have not matched. */
  const waitForOutput = async (text: string) => {
    await waitUntil(() => expect(output.slice(offset)).toContain(text));
    offset = output.indexOf(text, offset) + text.length;
  };
  return {
    readFile,
    waitForOutput,
    async answer(prompt: string, keys: string) {
      await waitForOutput(prompt);
      child.stdin.write(keys);
    },
    /** Also expects the terminal's modes to be restored. */
    async waitForEnd() {
      const status = await closed;
      expect(readFile('after')).toBe(readFile('before'));
      return { status, output, screen: renderScreen(output) };
    },
  };
}

/** Returns the lines that remain on a screen, given carriage returns and the sequence that erases a line. */
function renderScreen(output: string) {
  return output
    .replaceAll(/\x1b\[\?7[lh]/g, '') // eslint-disable-line no-control-regex
    .split('\n')
    .map((line) =>
      line
        .split('\r\x1b[K')
        .at(-1)
        .split('\r')
        .reduce((shown, text) => text + shown.slice(text.length)),
    );
}
