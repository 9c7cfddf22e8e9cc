import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'acorn';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import {
  build,
  bundle,
  check,
  compile,
  describeDiagnostic,
  InputError,
  renderDiagnostic,
} from '../../../compiler/driver/index.ts';
import { executeProcess, ROOT, createScratchDirectory } from '../../support/processes.ts';

test('check returns diagnostics and dependencies, and throws only for a file that it cannot read', () => {
  const directory = createScratchDirectory({ 'main.ral': "use 'm.ral'\n", 'm.ral': 'cat [1]\n' });
  const [main, module] = ['main.ral', 'm.ral'].map((name) => join(directory, name));
  const { status, diagnostics, dependencies } = check(main);
  expect({ status, dependencies }).toEqual({ status: 1, dependencies: [main, module] });
  expect(diagnostics.map(describeDiagnostic)).toMatchObject([
    { code: 'T0057', file: module, line: 1, column: 5 },
  ]);
  expect(renderDiagnostic(diagnostics[0])).toContain(`${module}:1:5`);
  expect(check(main, { source: 'echo {' }).status).toBe(2);
  expect(() => check(join(directory, 'absent.ral'))).toThrow(InputError);
});

test('compile returns a module, its map and its declarations, or no output after an error', () => {
  const { output } = compile('lib.ral', {
    source: 'let add-one = { |n| return $[$n + 1] }',
    runtimeSpecifier: './rt.js',
  });
  const [first] = parse(output.code, { ecmaVersion: 'latest', sourceType: 'module' }).body;
  expect(first).toMatchObject({ type: 'ImportDeclaration', source: { value: './rt.js' } });
  expect(output.map.sources).toEqual(['lib.ral']);
  expect(output.declarations).toContain('addOne');
  expect(compile('lib.ral', { source: 'cat [1]' })).not.toHaveProperty('output');
});

test('compile can return a module that runs the script', async () => {
  const runtimeSpecifier = join(ROOT, 'dist/runtime.js');
  const { output } = compile('main.ral', {
    source: 'echo $ARGS[0]; exit 3',
    format: 'exe',
    runtimeSpecifier,
  });
  const cwd = createScratchDirectory({ 'main.mjs': output.code });
  expect(await executeProcess(process.execPath, ['main.mjs', 'hi'], { cwd })).toMatchObject({
    stdout: 'hi\n',
    status: 3,
  });
});

test('build and bundle return the paths that they wrote', async () => {
  const directory = createScratchDirectory({ 'good.ral': 'echo hi\n', 'bad.ral': 'cat [1]\n' });
  const getPath = (name: string) => join(directory, name);
  expect(await build(getPath('good.ral'))).toMatchObject({
    status: 0,
    outputs: [getPath('good')],
    needsCompiler: false,
  });
  expect(await build(getPath('bad.ral'))).toMatchObject({ status: 1, outputs: [] });
  expect(await bundle([getPath('good.ral')], { output: getPath('all.zip') })).toMatchObject({
    outputs: [getPath('all.zip')],
  });
  expect(readdirSync(directory).sort()).toEqual(['all.zip', 'bad.ral', 'good', 'good.ral']);
});

test.each([
  [{ out: 'program' }, "build: there is no option 'out'; the options are output, "],
  [{ format: 'amd' }, 'the option format must be one of exe, esm, cjs'],
  [{ capabilities: 'p.ral' }, 'the option capabilities must be an array of paths'],
  [{ recursionLimit: 0 }, 'the option recursionLimit must be an integer >= 1'],
])('the options %j are rejected', async (options, message) => {
  const directory = createScratchDirectory({ 'main.ral': 'echo hi\n' });
  await expect(build(join(directory, 'main.ral'), options)).rejects.toThrow(message);
  expect(readdirSync(directory)).toEqual(['main.ral']);
});

test('arguments of the wrong type are rejected', async () => {
  await expect(build(['main.ral'])).rejects.toThrow('build: the first argument must be a string');
  await expect(build('main.ral', null)).rejects.toThrow('the second argument must be an object of options');
});

test('importing one runtime export bundles no other part of the runtime', () => {
  const { outputFiles } = buildSync({
    stdin: { contents: "export { createSite } from './dist/runtime.js';", resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    minify: true,
    legalComments: 'none',
    platform: 'node',
    write: false,
    logLevel: 'error',
  });
  // esbuild retains constant expressions such as `64 * 1024`; nothing larger may remain.
  expect(outputFiles[0].text.length, outputFiles[0].text.slice(0, 2000)).toBeLessThan(400);
});
