/** Calls without a `stdout` or `stderr` option, whose commands write to the streams of a real host process. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { executeProcess, isInstalled } from '../../support/processes.ts';
import { compile } from '../../../compiler/driver/index.ts';
import { createLinkedProject } from './linked-project.ts';

const WAIT_OPTIONS = { timeout: 60_000 };
const LIBRARY = 'let run = { |script| echo before; sh -c $script; echo after; return unit }';
const PARALLEL_LIBRARY = 'let run = { |script| par { |_| sh -c $script } [1, 2] 2; return unit }';
const ALTERNATING_WRITES = 'for i in $(seq 200); do echo out $i; echo err $i >&2; done';
const ALTERNATING_LINES = Array.from({ length: 200 }, (_, i) => `out ${i + 1}\nerr ${i + 1}\n`).join('');

/** Writes the fields of the call's error, if any, to the file `error`. */
const HOST = `import { writeFileSync } from 'node:fs';
import { run } from './lib.mjs';
process.on('SIGUSR2', () => process.exit(0));
await run.with(JSON.parse(process.env.OPTIONS))(process.env.CODE).catch(({ status, stdout, stderr }) =>
  writeFileSync('error', JSON.stringify({ status, stdout, stderr })),
);`;

describe.each(process.platform === 'linux' ? ['libc', 'portable'] : ['portable'])('%s', (backend) => {
  /** Runs `code` in a host, which the shell command `commandLine` starts as `$HOST`. */
  async function runHost(code: string, options = {}, commandLine = '$HOST', library = LIBRARY) {
    const cwd = createLinkedProject({ 'lib.ral': library, 'host.mjs': HOST });
    writeFileSync(join(cwd, 'lib.mjs'), compile(join(cwd, 'lib.ral')).output.code);
    const hostCommand = `${process.execPath} host.mjs`;
    const env = { RALC_BACKEND: backend, CODE: code, OPTIONS: JSON.stringify(options), HOST: hostCommand };
    const result = await executeProcess('sh', ['-c', commandLine], { cwd, env });
    const errorPath = join(cwd, 'error');
    return { ...result, cwd, error: existsSync(errorPath) && JSON.parse(readFileSync(errorPath, 'utf8')) };
  }

  test('the output reaches the process and the error, unless it is inherited', async () => {
    const code = 'echo out; echo err >&2; exit 3';
    const output = { stdout: 'before\nout\n', stderr: 'err\n' };
    expect(await runHost(code)).toMatchObject({
      ...output,
      error: { status: 3, stdout: 'out', stderr: 'err' },
    });
    expect(await runHost(code, { stdout: 'inherit', stderr: 'inherit' })).toMatchObject({
      ...output,
      error: { status: 3, stdout: '', stderr: '' },
    });
  });

  test.each(['$HOST 2>&1 | cat', '$HOST > log 2>&1; cat log'])(
    'both streams keep their order, and each tail has both, under %s',
    async (commandLine) => {
      const tail = ALTERNATING_LINES.trimEnd();
      expect(await runHost(`${ALTERNATING_WRITES}; exit 3`, {}, commandLine)).toMatchObject({
        stdout: `before\n${ALTERNATING_LINES}`,
        error: { status: 3, stdout: tail, stderr: tail },
      });
    },
  );

  test('the jobs of par keep the order of merged streams', async () => {
    const { stdout } = await runHost(ALTERNATING_WRITES, {}, '$HOST 2>&1', PARALLEL_LIBRARY);
    expect(stdout).toBe(ALTERNATING_LINES.repeat(2));
  });

  test('a slow reader receives all the output in order', async () => {
    const { stdout } = await runHost('seq 40000', {}, '$HOST | { sleep 1; cat; }');
    const numbers = Array.from({ length: 40_000 }, (_, index) => `${index + 1}\n`).join('');
    expect(stdout === `before\n${numbers}after\n`).toBe(true);
  });

  test('a stalled reader does not block the timeout', async () => {
    const { error } = await runHost(
      'yes',
      { timeout: 500 },
      '$HOST | until [ -e error ]; do sleep 0.05; done',
    );
    expect(error.status).toBe(124);
  });

  test('a closed reader ends the command as SIGPIPE does', async () => {
    const { error } = await runHost('yes', {}, '$HOST | head -n 2');
    expect(error.status).toBe(141);
  });

  test('a daemon can still write after the host has exited', async () => {
    const code = '{ until [ -e exited ]; do sleep 0.05; done; echo late; echo later >&2; } &';
    const { cwd } = await runHost(code, {}, '$HOST > out 2> err; touch exited');
    const readOutputs = () => ['out', 'err'].map((name) => readFileSync(join(cwd, name), 'utf8'));
    await expect.poll(readOutputs, WAIT_OPTIONS).toEqual(['before\nafter\nlate\n', 'later\n']);
  });

  test('a command can still write while it shuts down after the host has exited', async () => {
    const code = `trap "echo stopping; echo stopped >&2; exit" TERM
      echo started; until grep -qs started out; do sleep 0.05; done
      kill -USR2 $PPID; while :; do sleep 0.05; done`;
    const library = 'let run = { |script| within [kill-timeout: 60] { sh -c $script }; return unit }';
    const { stdout, stderr } = await runHost(code, {}, '$HOST | tee out', library);
    expect(stdout).toBe('started\nstopping\n');
    expect(stderr).toContain('stopped\n');
  });

  test.runIf(process.platform === 'linux' && isInstalled('script'))(
    'a command keeps a terminal',
    async () => {
      const { stdout } = await runHost(
        '[ -t 1 ] && [ -t 2 ] && echo terminal',
        {},
        'script -qec "$HOST" /dev/null',
      );
      expect(stdout).toBe('before\r\nterminal\r\nafter\r\n');
    },
  );
});
