import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../../compiler/driver/index.ts';
import { runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';
import { createCollector, compileLibrary, importLibrary } from './library.ts';

const DRY_RUN = 'alias touch { |args| echo would touch ...$args }';
const MAKE = 'let make = { |name| touch $name }';
const READ = 'let read = { cat name }';
const createTree = () => createScratchDirectory({ name: 'top', 'sub/name': 'sub', 'sub/deep/name': 'deep' });

describe('a named export', () => {
  test.each([
    ['before it', `${DRY_RUN}\n${MAKE}`],
    ['after it', `${MAKE}\n${DRY_RUN}`],
    ['in a function that the script calls', `let mock = { |_| ${DRY_RUN} }\nmock 1\n${MAKE}`],
    ['in a callback', `for [1] { |_| ${DRY_RUN} }\n${MAKE}`],
    ['among commands', `/bin/false\n${DRY_RUN}\nlet kernel = uname\n${MAKE}\nmake other`],
  ])('runs under a top-level alias %s', async (_, source) => {
    const cwd = createScratchDirectory();
    const { make } = await importLibrary(source);
    expect(await make.with({ cwd })('file')).toBe('would touch file');
    expect(existsSync(join(cwd, 'file'))).toBe(false);
  });

  test("evaluates an alias's condition in the environment of each call", async () => {
    const cwd = createScratchDirectory();
    const { enable } = await importLibrary(`
      let is-dry = equal !{get $ENV DRY_RUN no} yes
      let announce = { |_| echo 'dry run' }
      if $is-dry { announce 1; ${DRY_RUN} }
      alias enable-it { |args| touch ...$args }
      let enable = { enable-it file }
    `);
    const stdout = createCollector();
    expect(await enable.with({ cwd, stdout, env: { DRY_RUN: 'yes' } })()).toBe('would touch file');
    expect([existsSync(join(cwd, 'file')), stdout.text]).toEqual([false, 'would touch file\n']);
    await enable.with({ cwd })();
    expect(existsSync(join(cwd, 'file'))).toBe(true);
  });

  test('does not see an alias that the script has removed', async () => {
    const { make } = await importLibrary(`${DRY_RUN}\nunalias touch\n${MAKE}`);
    expect(await make.with({ handlers: { touch: () => 'host' } })('file')).toBe('host');
  });

  test("passes an alias's commands to the host's handlers", async () => {
    const { make } = await importLibrary(`alias touch { |args| touch -c ...$args }\n${MAKE}`);
    expect(await make.with({ handlers: { touch: (args) => args.join(' ') } })('file')).toBe('-c file');
  });

  test('runs after a top-level cd, which starts from the option cwd', async () => {
    const library = await importLibrary(`
      cd sub
      ${READ}
      let tools = [read: { from-string < name }]
      let shout = { |text| upper $text }
      cd deep
    `);
    const read = library.read.with({ cwd: createTree() });
    expect([await read(), await read()]).toEqual(['deep', 'deep']);
    await expect(library.tools.read()).rejects.toMatchObject({ command: 'cd', line: 2 });
    expect(await library.shout('no directory needed')).toBe('NO DIRECTORY NEEDED');
  });

  test('runs under the changes that a sourced file and its functions make', async () => {
    const cwd = createScratchDirectory({
      'sub/name': 'sub',
      'setup.ral': `${DRY_RUN}\nlet enter = { |directory| cd $directory }`,
      'lib.ral': `source setup.ral\nenter sub\n${MAKE}\n${READ}`,
    });
    const { output } = compile(join(cwd, 'lib.ral'), { runtimeSpecifier: join(ROOT, 'runtime/package.ts') });
    writeFileSync(join(cwd, 'lib.mjs'), output!.code);
    const { make, read } = await import(join(cwd, 'lib.mjs'));
    expect([await make.with({ cwd })('file'), await read.with({ cwd })()]).toEqual([
      'would touch file',
      'sub',
    ]);
  });

  test('is not affected by a cd that cannot reach the top level', async () => {
    const source = `
      let enter = { |directory| cd $directory; pwd }
      let build = { cd sub; pwd }
      build
      !{ enter sub }
      enter sub | cat
      uname
      ${READ}
    `;
    expect(compileLibrary(source).diagnostics).toEqual([]);
    expect(await (await importLibrary(source)).read.with({ cwd: createTree() })()).toBe('top');
  });
});

describe('a change that a call cannot repeat', () => {
  test.each([
    ['let _root = printf sub\ncd $_root', 'runs a command'],
    [`if !{is-empty $ARGS} { ${DRY_RUN} }`, 'reads $ARGS'],
    ['let build = { |directory| cd $directory; uname }\nbuild sub', 'runs a command'],
    ['cd !{temp-dir}', 'creates a directory'],
  ])('%j removes the exports that it would affect, with a warning', async (change, reason) => {
    const source = `${READ}\nlet limit = 3\nlet shout = { |text| upper $text }\n${change}`;
    expect(compileLibrary(source).diagnostics).toMatchObject([
      { code: 'W0130', message: expect.stringContaining("'read'"), note: expect.stringContaining(reason) },
    ]);
    expect(Object.keys(await importLibrary(source)).sort()).toEqual([
      'RalError',
      'default',
      'limit',
      'shout',
    ]);
  });

  test.each([[['build', 'lib.ral', '--format', 'esm', '-o', 'lib.mjs']], [['types', 'lib.ral']]])(
    'ralc %j reports it',
    async (args) => {
      const cwd = createScratchDirectory({ 'lib.ral': `cd !{printf sub}\n${READ}` });
      expect(await runRalc(args, { cwd })).toMatchObject({
        status: 0,
        stderr: expect.stringContaining("'read' is not a named export"),
      });
    },
  );
});

describe('a function that the default export returns', () => {
  const SOURCE = `cd !{printf sub}\nif !{is-empty $ARGS} { ${DRY_RUN} }\n${MAKE}\n${READ}\nreturn { cat name }`;

  test("runs with the script's final directory and aliases", async () => {
    const { default: run } = await importLibrary(SOURCE);
    const { bindings, value } = await run.with({ cwd: createTree() })();
    expect([await bindings.make('file'), await bindings.read(), await value()]).toEqual([
      'would touch file',
      'sub',
      'sub',
    ]);
  });

  test('lets a later cwd override that directory, and keeps the aliases', async () => {
    const { default: run } = await importLibrary(SOURCE);
    const { bindings } = await run.with({ cwd: createTree() })();
    const cwd = createTree();
    expect([await bindings.make.with({ cwd })('file'), await bindings.read.with({ cwd })()]).toEqual([
      'would touch file',
      'top',
    ]);
  });

  test('runs like the named export if the script exited early', async () => {
    const { default: run } = await importLibrary(`if true { exit 2 }\n${DRY_RUN}\n${MAKE}`);
    const { bindings } = await run.with({ cwd: createScratchDirectory() })();
    expect(await bindings.make('file')).toBe('would touch file');
  });
});

test.each([
  ['let ready = return false', '1'],
  ['let is-small = { |n| $[$n < 1] }\nlet ready = is-small 2', '1'],
  ['let _ = is-file absent\nlet ready = equal 1 1', '0'],
])('the default export sees the $STATUS that the constant of %j sets', async (source, expected) => {
  const { default: run, ready } = await importLibrary(`${source}\necho $STATUS`);
  const stdout = createCollector();
  await run.with({ stdout })();
  expect([stdout.text, ready]).toEqual([`${expected}\n`, expected === '0']);
});
