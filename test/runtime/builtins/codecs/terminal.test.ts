import { describe, expect, test } from 'vitest';
import { executeProcess, isInstalled, RALC, createScratchDirectory } from '../../../support/processes.ts';

/** Returns the output of the program `source` on a pseudo-terminal. */
async function runOnTerminal(source: string, env = {}) {
  const { stdout } = await executeProcess(
    'script',
    ['-qec', '"$NODE" -- "$RALC" run main.ral', '/dev/null'],
    {
      cwd: createScratchDirectory({ 'main.ral': source }),
      env: { NODE: process.execPath, RALC, SHELL: '/bin/sh', TERM: 'xterm', NO_COLOR: '', ...env },
    },
  );
  return stdout.replaceAll('\r\n', '\n');
}

describe.skipIf(!isInstalled('script'))('on a terminal', () => {
  test('readers fail rather than wait', async () => {
    const readers = ['from-bytes', 'from-json', 'from-lines', 'each-line $upper'];
    const source = readers.map((reader) => `try { ${reader}; echo } { |e| echo $e[message] }`).join('\n');
    expect(await runOnTerminal(source)).toBe(
      readers.map((reader) => `${reader.split(' ')[0]}: no input: standard input is a terminal\n`).join(''),
    );
  });

  const colors =
    'echo !{styled $ansi-bold x} $ansi-dim $ansi-red $ansi-green $ansi-yellow $ansi-blue $ansi-magenta $ansi-cyan';

  test('colors are escape sequences', async () => {
    const escapeSequences = [31, 32, 33, 34, 35, 36].map((code) => `\x1b[0;${code}m`).join(' ');
    expect(await runOnTerminal(colors)).toBe(`\x1b[1mx\x1b[0m \x1b[2m ${escapeSequences}\n`);
  });

  test.each([{ NO_COLOR: '1' }, { TERM: 'dumb' }])('colors are empty with %j', async (env) => {
    expect((await runOnTerminal(colors, env)).trimEnd()).toBe('x');
  });
});
