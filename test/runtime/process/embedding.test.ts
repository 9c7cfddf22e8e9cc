import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  captureOutput,
  createInstalledLibc,
  runPipeline,
  printText,
  runExternal,
  runProgram,
} from '../../../runtime/index.ts';
import { EMPTY_SOURCE } from '../../../runtime/io/standard-streams.ts';
import { BufferSink, readAll } from '../../../runtime/io/buffer-sink.ts';
import { createSuppliedInput } from '../../../runtime/io/supplied-input.ts';
import { createSite } from '../../../runtime/base/site.ts';
import { executeProcess, runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);
const createExternalBody =
  (name, ...args) =>
  (cx) =>
    runExternal(cx, name, args, [], at);
const readText = async (cx) => Buffer.from(await readAll(cx, at)).toString();

const listOpenResources = () => ({
  descriptors: readdirSync('/proc/self/fd').length,
  children: readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8'),
  handlers: ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'].map((signal) => process.listenerCount(signal)),
});

test('a pipeline of ral stages is synchronous and loads no backend', () => {
  const stages = [(cx) => printText(cx, 'text', at), (cx) => Buffer.from(readAll(cx, at)).toString()];
  const result = runProgram((cx) => [runPipeline(cx, stages, at), cx.run.backend, cx.run.mustYield]);
  expect(result).toEqual(['text', undefined, false]);
});

test('in a worker thread, the libc backend tracks descriptors as Node does', async () => {
  const cwd = createScratchDirectory({
    'lib.ral': 'let count = { |size| to-string !{head -c $size /dev/zero} | cat | wc -c }',
    'thread.mjs': "import { count } from './lib.mjs'; console.log(await count(300000), await count(200000));",
    'host.mjs': "import { Worker } from 'node:worker_threads'; new Worker('./thread.mjs');",
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/ralc'));
  await runRalc(['build', 'lib.ral', '--format', 'esm', '-o', 'lib.mjs'], { cwd });
  const outcome = await executeProcess(process.execPath, ['host.mjs'], {
    cwd,
    env: { RALC_BACKEND: 'libc' },
  });
  expect(outcome).toMatchObject({ stdout: '300000 200000\n', stderr: '', status: 0 });
});

describe.each([
  ['libc', createInstalledLibc(import.meta.url)],
  ['portable', undefined],
])('inside a host, on %s', (_, libc) => {
  const runEmbedded = (body, scope = {}) =>
    runProgram(body, { libc, scope: { stdin: EMPTY_SOURCE, ...scope } });

  test('a run leaks no descriptor, child or signal listener on success, failure or abort', async () => {
    const runEveryOutcome = async () => {
      const stages = [createExternalBody('seq', '100000'), createExternalBody('head', '-n1')];
      expect(await runEmbedded((cx) => captureOutput(cx, (cx) => runPipeline(cx, stages, at), at))).toBe('1');
      await expect(
        runEmbedded((cx) => captureOutput(cx, createExternalBody('./missing'), at)),
      ).rejects.toMatchObject({
        status: 127,
      });
      const aborted = runEmbedded((cx) => {
        setTimeout(() => cx.run.root.cancel('aborted'), 20);
        return runPipeline(cx, [createExternalBody('sleep', '300'), createExternalBody('cat'), readText], at);
      });
      await expect(aborted).rejects.toMatchObject({ message: 'aborted', status: 130 });
    };
    // Node keeps a descriptor in reserve from its first use of a stream onwards.
    await runEveryOutcome();
    const before = listOpenResources();
    await runEveryOutcome();
    expect(listOpenResources()).toEqual(before);
  });

  test("the host's event loop runs while a child does", async () => {
    const stdout = new BufferSink();
    const stdin = createSuppliedInput(
      (async function* () {
        yield 'first ';
        await expect.poll(() => stdout.size, { timeout: 30_000 }).toBeGreaterThan(0);
        yield 'second';
      })(),
    );
    await runEmbedded(createExternalBody('cat'), { stdin, stdout });
    stdin.close();
    expect(Buffer.from(stdout.getBytes()).toString()).toBe('first second');
  });

  test('bytes keep their order through any combination of ral code and children', async () => {
    const write = fc.record({ size: fc.constantFrom(0, 1, 4097, 65_536, 100_000), byChild: fc.boolean() });
    const copiers = fc.array(fc.constantFrom('ral', 'child'), { maxLength: 3 });
    const property = fc.asyncProperty(fc.array(write, { maxLength: 5 }), copiers, async (writes, kinds) => {
      const texts = writes.map(({ size }, index) => String(index).repeat(size));
      const produceChunks = async (cx) => {
        for (const [index, { byChild }] of writes.entries()) {
          await (byChild
            ? createExternalBody('printf', '%s', texts[index])(cx)
            : printText(cx, texts[index], at));
        }
        return null;
      };
      const copy = {
        ral: async (cx) => printText(cx, await readText(cx), at),
        child: createExternalBody('cat'),
      };
      const stages = [produceChunks, ...kinds.map((kind) => copy[kind]), readText];
      return (await runEmbedded((cx) => runPipeline(cx, stages, at))) === texts.join('');
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});
