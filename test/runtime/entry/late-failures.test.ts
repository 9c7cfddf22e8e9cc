import { createWriteStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createScratchDirectory } from '../../support/processes.ts';
import { importLibrary } from './library.ts';

const WRITERS = `
  let greet = { echo hello; return 1 }
  let warn = { sh -c 'echo oops >&2'; return 1 }
  let serve = { |marker| guard { sh -c 'echo up; exec sleep 300'; return 1 } { echo down; touch $marker } }
  let print-forever = { |n| echo $n; print-forever $[$n + 1] }
`;
const cause = new Error('log is full');
const rejectLate = () => sleep(20).then(() => Promise.reject(cause));

describe('an output callback', () => {
  test.each([
    ['greet', 'stdout', async () => Promise.reject(cause)],
    ['greet', 'stdout', rejectLate],
    ['warn', 'stderr', rejectLate],
  ])('of %s that rejects for %s rejects the call', async (name, option, callback) => {
    const library = await importLibrary(WRITERS);
    await expect(library[name].with({ [option]: callback })()).rejects.toMatchObject({
      name: 'RalError',
      message: expect.stringMatching(/^cannot write to standard \w+: log is full$/),
      status: 1,
      cause,
    });
  });

  test('that rejects terminates a running command or loop, and cleanups run', async () => {
    const { serve, printForever } = await importLibrary(WRITERS);
    const marker = join(createScratchDirectory(), 'cleaned');
    await expect(serve.with({ stdout: rejectLate })(marker)).rejects.toMatchObject({ cause });
    expect(existsSync(marker)).toBe(true);
    await expect(printForever.with({ stdout: async () => rejectLate() })(0)).rejects.toMatchObject({ cause });
  });

  test('is awaited before the call settles, unless the call is aborted', async () => {
    const { greet } = await importLibrary(WRITERS);
    const lines: string[] = [];
    await greet.with({ stdout: async (text) => lines.push(await sleep(20, text)) })();
    expect(lines).toEqual(['hello\n']);
    const options = { stdout: () => new Promise(() => {}), signal: AbortSignal.timeout(20) };
    await expect(greet.with(options)()).rejects.toMatchObject({ status: 130 });
  });
});

test.each([
  ['fails a write', () => new Writable({ write: (_chunk, _encoding, done) => setTimeout(done, 5, cause) })],
  ['cannot be opened', () => createWriteStream(join(createScratchDirectory(), 'missing/log'))],
])('a stream that %s rejects the call, with no uncaught exception', async (_, createStream) => {
  const { greet } = await importLibrary(WRITERS);
  await expect(greet.with({ stdout: createStream() })()).rejects.toThrow('cannot write to standard output');
  await sleep(10);
});

describe('a callback result that has no ral value', () => {
  const cyclic: unknown[] = [];
  cyclic.push(cyclic);

  test.each([
    '$f 1; return done',
    'let _ = $f 1; return done',
    'for [1, 2] $f; return done',
    'each $f [1, 2]; return done',
    'attempt { $f 1 }; return done',
    'if !{succeeds { $f 1 }} { return done } else { return failed }',
    'if true { $f 1 }; return done',
    'guard { return done } { $f 1 }',
    'par $f [1, 2] 2; return done',
  ])('is ignored by %j', async (body) => {
    const { visit } = await importLibrary(`let visit = { |f| ${body} }`);
    for (const result of [new Set([1]), NaN, Symbol(), cyclic, { at: new Date() }]) {
      expect([await visit(() => result), await visit(async () => result)]).toEqual(['done', 'done']);
    }
  });

  test.each(['echo !{$f 1}', 'printf %s !{$f 1}', 'to-json [!{$f 1}]', 'equal !{$f 1} 1'])(
    'fails %j, which uses it',
    async (body) => {
      const { visit } = await importLibrary(`let visit = { |f| ${body} }`);
      await expect(visit(() => new Set())).rejects.toMatchObject({
        name: 'RalError',
        message: expect.stringContaining('must be plain data or a function, but is an instance of Set'),
      });
    },
  );
});
