import { spawn } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, context } from 'esbuild';
import { SourceMapConsumer } from 'source-map';
import { build as viteBuild } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import esbuildPlugin from '../../../compiler/plugins/esbuild.ts';
import { createTransformer } from '../../../compiler/plugins/jest.ts';
import vitePlugin from '../../../compiler/plugins/vite.ts';
import { createConsumerProject } from '../../compiler/driver/consumer.ts';
import { executeProcess, ROOT, createScratchDirectory } from '../../support/processes.ts';

const PROJECT = {
  'scripts/names.ral': "let greeting = 'hello'\n",
  'scripts/lib.ral': `let greet = { |name|
  let names = use 'names.ral'
  echo $names[greeting] $name | tr a-z A-Z
}
let fails = { sh -c 'exit 3' }
`,
  'app.js': `import { fails, greet, RalError } from './scripts/lib.ral';
greet('you')
  .then((text) => console.log(text))
  .then(() => fails())
  .catch((error) => console.log(error instanceof RalError, error.status, error.file, error.line));
`,
  'bad.ral': "let words = ['é']\necho 'é'; cat $words\n",
  'bad.js': "import './bad.ral';\n",
};
const OUTPUT = { stdout: 'HELLO YOU\ntrue 3 lib.ral 5\n', stderr: '', status: 0 };

const runNode = (args: string[], cwd: string) => executeProcess(process.execPath, args, { cwd });

test('node --import ralc/register imports ral files, and shows their errors', async () => {
  const cwd = await createConsumerProject(PROJECT);
  expect(await runNode(['--import', 'ralc/register', 'app.js'], cwd)).toMatchObject(OUTPUT);
  expect(await runNode(['--require', 'ralc/register', 'app.js'], cwd)).toMatchObject(OUTPUT);
  const { stderr, status } = await runNode(['--import', 'ralc/register', 'bad.js'], cwd);
  expect(status).toBe(1);
  expect(stderr).toMatch(/error\[T0057\].*\n.*bad\.ral:2:15/);
});

test('node --watch follows the modules that an imported file uses', async () => {
  const cwd = await createConsumerProject(PROJECT);
  const child = spawn(process.execPath, ['--watch', '--import', 'ralc/register', 'app.js'], { cwd });
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  await vi.waitFor(() => expect(output).toContain('Completed running'), 30_000);
  writeFileSync(join(cwd, 'scripts/names.ral'), "let greeting = 'goodbye'\n");
  await vi.waitFor(() => expect(output).toContain('GOODBYE YOU'), 30_000);
});

test('esbuild bundles a ral file or a built module to ESM and to CommonJS, and each is self-contained', async () => {
  const cwd = await createConsumerProject({
    ...PROJECT,
    'built.js': PROJECT['app.js'].replace('./scripts/lib.ral', './lib.mjs'),
    'bundle.js': `import { build } from 'esbuild';
      import ral from 'ralc/esbuild';
      for (const [format, extension] of [['esm', '.mjs'], ['cjs', '.cjs']]) {
        await build({ entryPoints: ['app.js', 'built.js'], bundle: true, minify: true, platform: 'node', format,
          outdir: 'out', outExtension: { '.js': extension }, plugins: [ral()] });
      }`,
  });
  await executeProcess(
    'node_modules/.bin/ralc',
    ['build', 'scripts/lib.ral', '--format', 'esm', '-o', 'lib.mjs'],
    {
      cwd,
    },
  );
  expect(await runNode(['bundle.js'], cwd)).toMatchObject({ stderr: '', status: 0 });
  for (const name of ['app.mjs', 'app.cjs', 'built.mjs', 'built.cjs']) {
    const emptyDirectory = createScratchDirectory();
    copyFileSync(join(cwd, 'out', name), join(emptyDirectory, name));
    expect(await runNode([name], emptyDirectory), name).toMatchObject(OUTPUT);
  }
});

test('the linear regex engine and the loader work when imported, required and bundled', async () => {
  const createAppSource = (library: string) => `import { load, matches } from './${library}';
    console.log(await matches('aa'), await load('absent.ral'));`;
  const cwd = await createConsumerProject({
    'lib.ral': `let matches = { |text| re-match '(a+)+$' $text }
      let load = { |path| try { use $path; 'loaded' } { |_| 'caught' } }`,
    'esm.js': createAppSource('lib.mjs'),
    'cjs.js': createAppSource('lib.cjs'),
  });
  const expected = { stdout: 'true caught\n', stderr: '', status: 0 };
  for (const format of ['esm', 'cjs']) {
    await executeProcess('node_modules/.bin/ralc', ['build', 'lib.ral', '--format', format], { cwd });
    expect(await runNode([`${format}.js`], cwd), format).toMatchObject(expected);
  }
  const emptyDirectory = createScratchDirectory();
  const bundling = {
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile: join(emptyDirectory, 'app.mjs'),
  } as const;
  await build({ ...bundling, entryPoints: [join(cwd, 'esm.js')] });
  expect(await runNode(['app.mjs'], emptyDirectory)).toMatchObject(expected);
});

test('a CommonJS module runs once it has been bundled into an ES module', async () => {
  const cwd = await createConsumerProject({
    ...PROJECT,
    'app.js': PROJECT['app.js'].replace('./scripts/lib.ral', './scripts/lib.cjs'),
  });
  await executeProcess('node_modules/.bin/ralc', ['build', 'scripts/lib.ral', '--format', 'cjs'], { cwd });
  const outfile = join(createScratchDirectory(), 'app.mjs');
  await build({ entryPoints: [join(cwd, 'app.js')], bundle: true, platform: 'node', format: 'esm', outfile });
  expect(await runNode([outfile], cwd)).toMatchObject(OUTPUT);
});

const createEsbuildOptions = (directory: string, entry: string, options = {}) => ({
  absWorkingDir: directory,
  entryPoints: [entry],
  bundle: true,
  packages: 'external',
  format: 'esm',
  outfile: 'out.js',
  logLevel: 'silent',
  plugins: [esbuildPlugin(options)],
});

test('esbuild receives diagnostics in its own format', async () => {
  const { errors } = await build(createEsbuildOptions(createScratchDirectory(PROJECT), 'bad.js')).catch(
    (failure) => failure,
  );
  expect(errors).toMatchObject([
    {
      text: expect.stringMatching(/^T0057: /),
      pluginName: 'ralc',
      location: { file: 'bad.ral', line: 2, column: 15, length: 6, lineText: "echo 'é'; cat $words" },
    },
  ]);
});

test('esbuild maps its output to the ral source, writes declarations and watches modules', async () => {
  const directory = createScratchDirectory(PROJECT);
  const readProjectFile = (name: string) => readFileSync(join(directory, name), 'utf8');
  const watcher = await context({
    ...createEsbuildOptions(directory, 'app.js', { declarations: true }),
    sourcemap: true,
  });
  onTestFinished(() => watcher.dispose());
  await watcher.rebuild();
  expect(readProjectFile('scripts/lib.d.ral.ts')).toContain('export declare const greet');
  const lines = readProjectFile('out.js').split('\n');
  const line = lines.findLastIndex((text) => text.includes('"exit 3"'));
  const position = { line: line + 1, column: lines[line].indexOf('"exit 3"') };
  const original = await SourceMapConsumer.with(readProjectFile('out.js.map'), null, (map) =>
    map.originalPositionFor(position),
  );
  expect(original).toMatchObject({ source: 'scripts/lib.ral', line: 5 });
  await watcher.watch();
  await watcher.rebuild();
  writeFileSync(join(directory, 'scripts/names.ral'), "let greeting = 'goodbye'\n");
  await vi.waitFor(() => expect(readProjectFile('out.js')).toContain('goodbye'), 30_000);
});

test('Vite receives watch files, and diagnostics in its own format', async () => {
  const root = createScratchDirectory(PROJECT);
  const watched = [];
  vitePlugin().load.call({ addWatchFile: (path) => watched.push(path) }, join(root, 'scripts/lib.ral'));
  expect(watched).toEqual([join(root, 'scripts/names.ral')]);
  expect(vitePlugin().load.call({}, join(root, 'bad.ral?raw'))).toBeUndefined();
  const options = {
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [vitePlugin()],
    build: { ssr: 'bad.js' },
  };
  const { errors } = await viteBuild(options).catch((failure) => failure);
  expect(errors).toMatchObject([{ pluginCode: 'T0057', loc: { line: 2, column: 14 } }]);
});

test("Vitest runs the manual's test, which imports a ral file and mocks a command", async () => {
  const readPage = (name: string) => readFileSync(join(ROOT, 'docs', name), 'utf8');
  const cwd = await createConsumerProject({
    'deploy.ral': /```ral\n(.*?)```/s.exec(readPage('typescript.md'))[1],
    'deploy.test.ts': /## Mock a command\n\n```ts\n(.*?)```/s.exec(readPage('testing.md'))[1],
    'vitest.config.js': "import ral from 'ralc/vite';\nexport default { plugins: [ral()] };\n",
  });
  const { stdout, stderr, status } = await runNode(
    ['node_modules/vitest/vitest.mjs', 'run', '--reporter=tap'],
    cwd,
  );
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toContain('ok 1 - a rollout that fails is undone');
});

test('the Jest transformer reuses the output behind a cache key once, for the same source', () => {
  const directory = createScratchDirectory({ 'names.ral': "let greeting = 'first'\n" });
  const [path, source] = [join(directory, 'lib.ral'), "source 'names.ral'\n"];
  const options = { configString: '', instrument: false, supportsStaticESM: true };
  const transformer = createTransformer();
  const firstKey = transformer.getCacheKey(source, path, options);
  writeFileSync(join(directory, 'names.ral'), "let greeting = 'second'\n");
  expect(transformer.process(source, path, options).code).toContain('"first"');
  expect(transformer.process(source, path, options).code).toContain('"second"');
  expect(transformer.getCacheKey(source, path, options)).not.toBe(firstKey);
  expect(transformer.process("let greeting = 'third'\n", path, options).code).toContain('"third"');
});
