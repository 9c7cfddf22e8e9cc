import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { build as viteBuild } from 'vite';
import { describe, expect, test } from 'vitest';
import { check, describeDiagnostic } from '../../../compiler/driver/index.ts';
import esbuildPlugin from '../../../compiler/plugins/esbuild.ts';
import vitePlugin from '../../../compiler/plugins/vite.ts';
import { createScratchDirectory, executeProcess, RALC, runRalc } from '../../support/processes.ts';
import { createImportsProject, createPackageFiles, DESCRIPTION } from './imports-project.ts';
import { expectRalcSuccess } from './support.ts';

const SUCCESS = { stdout: DESCRIPTION, stderr: '', status: 0 };
const runNode = (args: string[], cwd: string) => executeProcess(process.execPath, args, { cwd });
const createCaller = (path: string) =>
  `import('${path}').then(({ describe }) => describe()).then(console.log)`;

describe('a program with every kind of import', () => {
  test('runs, from the cache too', async () => {
    const cwd = createImportsProject();
    const options = { cwd: '/', env: { RALC_CACHE_DIR: join(cwd, 'cache') } };
    expect(await runRalc(['run', join(cwd, 'main.ral')], options)).toMatchObject(SUCCESS);
    expect(await runRalc(['run', join(cwd, 'main.ral')], options)).toMatchObject(SUCCESS);
  });

  test.each(['module', 'commonjs'])('is an executable without dependencies, under type %s', async (type) => {
    const cwd = createImportsProject();
    const target = createScratchDirectory({ 'package.json': JSON.stringify({ type }) });
    await expectRalcSuccess(cwd, ['build', 'main.ral', '-o', join(target, 'main'), '--minify']);
    expect(await runNode(['main'], target)).toMatchObject(SUCCESS);
    expect(readFileSync(join(target, 'main'), 'latin1')).not.toContain(cwd);
  });

  test('is bundled, and the manifest lists the modules', async () => {
    const cwd = createImportsProject();
    const target = join(createScratchDirectory(), 'artifact');
    await expectRalcSuccess(cwd, ['bundle', 'main.ral', '-o', target]);
    expect(await runNode(['main'], target)).toMatchObject(SUCCESS);
    expect(
      JSON.parse(readFileSync(join(target, 'manifest.json'), 'utf8')).entries[0].javaScriptModules,
    ).toEqual([
      { name: './legacy.cjs' },
      { name: './src/templates.ts' },
      { name: './state.mjs' },
      { name: 'node:path' },
      { name: 'npm:common', version: '1.2.3' },
      { name: 'npm:common', version: '9.0.0' },
      { name: 'npm:common/lib/double', version: '1.2.3' },
      { name: 'npm:modern', version: '4.0.0' },
      { name: 'npm:transpiled' },
    ]);
  });

  test.each([
    ['esm', './dist/lib.mjs'],
    ['cjs', './dist/lib.cjs'],
  ])('is a module of format %s that imports its dependencies', async (format, output) => {
    const cwd = createImportsProject();
    await expectRalcSuccess(cwd, ['build', 'lib.ral', '--format', format, '-o', output]);
    writeFileSync(join(cwd, 'node_modules/common/lib/double.js'), 'module.exports = () => 0;');
    writeFileSync(join(cwd, 'legacy.cjs'), "exports.getName = () => 'edited';");
    expect(await runNode(['-e', createCaller(output)], cwd)).toMatchObject({
      ...SUCCESS,
      stdout: DESCRIPTION.replace('42', '0').replace('legacy.cjs', 'edited'),
    });
  });

  test.each([
    ['esm', './lib.mjs'],
    ['cjs', './lib.cjs'],
  ])('is a standalone module of format %s', async (format, output) => {
    const [cwd, target] = [createImportsProject(), createScratchDirectory()];
    await expectRalcSuccess(cwd, [
      'build',
      'lib.ral',
      '--format',
      format,
      '--standalone',
      '-o',
      join(target, output),
    ]);
    expect(await runNode(['-e', createCaller(output)], target)).toMatchObject(SUCCESS);
  });

  test('is imported through ralc/register', async () => {
    const cwd = createImportsProject({ 'app.js': createCaller('./lib.ral') });
    expect(await runNode(['--import', 'ralc/register', 'app.js'], cwd)).toMatchObject(SUCCESS);
  });

  test('is imported through the esbuild plugin', async () => {
    const cwd = createImportsProject({ 'app.js': createCaller('./lib.ral') });
    await build({
      absWorkingDir: cwd,
      entryPoints: ['app.js'],
      outfile: 'dist/legacy.cjs',
      bundle: true,
      platform: 'node',
      external: ['ralc/runtime'],
      define: { 'import.meta.url': '__filename' },
      plugins: [esbuildPlugin()],
    });
    expect(await runNode(['dist/legacy.cjs'], cwd)).toMatchObject(SUCCESS);
  });

  test('is imported through the Vite plugin', async () => {
    const root = createImportsProject({
      'app.js': "import { describe } from './lib.ral'; console.log(await describe());",
      'legacy.cjs': "exports.getName = () => 'legacy.cjs';",
    });
    await viteBuild({
      root,
      configFile: false,
      logLevel: 'silent',
      ssr: { external: ['ralc'] },
      build: { ssr: 'app.js' },
      plugins: [vitePlugin()],
    });
    expect(await runNode(['dist/app.js'], root)).toMatchObject(SUCCESS);
  });
});

test.each(['check', 'run'])(
  '`ralc %s` loads neither esbuild nor acorn for a script without packages',
  async (command) => {
    const cwd = createScratchDirectory({
      'report.cjs': "process.on('exit', () => console.log(Object.keys(require.cache).join()));",
      'lib.ral': '',
      'main.ral': "let lib = use 'lib.ral'; let load = { use 'generated.ral' }",
    });
    const { stdout } = await runNode(['-r', './report.cjs', RALC, command, 'main.ral'], cwd);
    expect(stdout).toContain('cli.cjs');
    expect(stdout).not.toMatch(/node_modules\/(esbuild|acorn)/);
  },
);

describe('the cache of `ralc run`', () => {
  test('notices each changed dependency', async () => {
    const cwd = createScratchDirectory({
      ...createPackageFiles(
        'node_modules/lib',
        { exports: './a.ral' },
        { 'a.ral': "let v = 'a'", 'b.ral': "let v = 'b'" },
      ),
      'app/inner.ts': "export const v: string = 'one';",
      'app/outer.ts': "export * from './inner';",
      'app/main.ral': "let lib = use 'lib'\nlet ts: [v: String] = use './outer.ts'\necho $lib[v] $ts[v]",
    });
    const run = () => runRalc(['run', 'app/main.ral'], { cwd, env: { RALC_CACHE_DIR: join(cwd, 'cache') } });
    expect(await run()).toMatchObject({ stdout: 'a one\n' });
    writeFileSync(join(cwd, 'node_modules/lib/package.json'), '{ "exports": "./b.ral" }');
    writeFileSync(join(cwd, 'app/inner.ts'), "export const v: string = 'two';");
    expect(await run()).toMatchObject({ stdout: 'b two\n' });
    cpSync(join(cwd, 'node_modules'), join(cwd, 'app/node_modules'), { recursive: true });
    writeFileSync(join(cwd, 'app/node_modules/lib/b.ral'), "let v = 'nearer'");
    expect(await run()).toMatchObject({ stdout: 'nearer two\n' });
    writeFileSync(join(cwd, 'app/inner.ts'), "class A { a?: 1 }; export const v = `${'a' in new A()}`;");
    expect(await run()).toMatchObject({ stdout: 'nearer true\n' });
    writeFileSync(join(cwd, 'tsconfig.json'), '{ "compilerOptions": { "useDefineForClassFields": false } }');
    expect(await run()).toMatchObject({ stdout: 'nearer false\n' });
    writeFileSync(join(cwd, 'tsconfig.json'), '\uFEFF{ /* shared */ "extends": ["./base"], }');
    writeFileSync(join(cwd, 'base.json'), '{ "extends": "lib/strict.json" }');
    writeFileSync(join(cwd, 'node_modules/lib/package.json'), '{}');
    for (const useDefineForClassFields of [true, false]) {
      const tsconfig = JSON.stringify({ compilerOptions: { useDefineForClassFields } });
      writeFileSync(join(cwd, 'node_modules/lib/strict.json'), tsconfig);
      expect(await run()).toMatchObject({ stdout: `nearer ${useDefineForClassFields}\n` });
    }
    writeFileSync(join(cwd, 'app/inner.ts'), 'export type v = string;');
    expect(await run()).toMatchObject({ stderr: expect.stringContaining('T0173'), status: 1 });
  });
});

describe('RAL_PATH', () => {
  const FILES = {
    'app/main.ral': "let greetings = use 'greet.ral'\n!$greetings[greet]",
    'first/greet.ral': "let _name = use 'name.ral'\nlet greet = { basename $_name[value] }",
    'first/name.ral': "let value = 'first'",
    'second/greet.ral': 'let greet = { echo second }',
  };

  test('its libraries are compiled in, and their commands are in the manifest', async () => {
    const cwd = createScratchDirectory(FILES);
    await expectRalcSuccess(cwd, ['bundle', 'app/main.ral', '-o', 'artifact'], {
      RAL_PATH: `absent:${cwd}/first:second`,
    });
    renameSync(join(cwd, 'first'), join(cwd, 'moved'));
    expect(await runNode(['artifact/main'], cwd)).toMatchObject({ stdout: 'first\n', status: 0 });
    expect(readFileSync(join(cwd, 'artifact/main'), 'utf8')).not.toContain(cwd);
    expect(JSON.parse(readFileSync(join(cwd, 'artifact/manifest.json'), 'utf8')).entries).toMatchObject([
      { commands: ['basename'], complete: true },
    ]);
  });

  test('`ralc run` follows its current value, and the value that the script sets', async () => {
    const cwd = createScratchDirectory({
      ...FILES,
      'app/own.ral': "within [env: [RAL_PATH: second]] { let g = use 'greet.ral'; !$g[greet] }",
    });
    const run = (script: string, RAL_PATH: string) =>
      runRalc(['run', script], { cwd, env: { RAL_PATH, RALC_CACHE_DIR: join(cwd, 'cache') } });
    expect(await run('app/main.ral', 'first')).toMatchObject({ stdout: 'first\n' });
    expect(await run('app/main.ral', 'second')).toMatchObject({ stdout: 'second\n' });
    expect(await run('app/own.ral', 'first')).toMatchObject({ stdout: 'second\n' });
  });
});

describe('the checker', () => {
  function listDiagnostics(source: string, files = {}): string[] {
    const cwd = createImportsProject(files);
    return check(join(cwd, 'main.ral'), { source })
      .diagnostics.map(describeDiagnostic)
      .map(({ code, message }) => `${code}: ${message}`);
  }

  test.each([
    ["use '@acme/absent'", /^T0170: cannot find the package '@acme\/absent'/],
    ["let absent = use 'absent'", /^T0170: cannot find the package 'absent'/],
    ["use '@acme/utils/private'", /^T0170: '@acme\/utils\/private' is not a ral library/],
    ["use 'modern'", /^T0171: 'modern' is not a ral library/],
    ["use './absent'", /^W0108/],
    ["let m: [a: Int] = use 'npm:absent'", /^T0170: cannot find the package 'absent'/],
    ["let m: [a: Int] = use 'npm:modern/shout.js'", /^T0170: .*the path ".\/shout.js" is not exported/],
    ["let m: [a: Int] = use 'npm:modern@4'", /^T0171: 'modern@4' is not the name of a package/],
    ["let m: [a: Int] = use 'npm:fs'", /^T0171: 'fs' is a module of Node/],
    ["let m: [a: Int] = use 'node:absent'", /^T0170: Node has no module/],
    ["let m: [a: Int] = use './absent.ts'", /^T0170: cannot read '.\/absent.ts'/],
    ["source './state.mjs'", /^T0171: `source` cannot load JavaScript/],
    ["let m = use 'npm:modern'", /^T0172: 'npm:modern' is JavaScript/],
    ["let m: Map Int = use 'npm:modern'", /^T0172: .* must be a record or a function/],
    ["let m: [shuot: Int] = use 'npm:modern'", /^T0173: 'npm:modern' has no export `shuot`/],
    ["let m: {Int} = use 'npm:modern'", /^T0173: 'npm:modern' has no default export/],
    ["let m: [Page: Int] = use './src/templates.ts'", /^T0173/],
    ["let m: [other: Int] = use 'npm:transpiled'", /^T0173/],
    ["let m: [names: [String]] = use 'npm:common'\ncat $m[names]", /^T0057/],
    ["let u = use '@acme/utils'\ncat $u[greet]", /^T0057/],
  ])('rejects %s', (source, expected) => {
    expect(listDiagnostics(source)).toEqual([expect.stringMatching(expected)]);
  });

  test('reports a syntax error in a module', () => {
    expect(listDiagnostics("let m: [a: Int] = use './bad.ts'", { 'bad.ts': '\nexport const a = ;' })).toEqual(
      [expect.stringMatching(/^T0171: cannot parse '.\/bad.ts': .*bad.ts:2:18: Unexpected ";"/)],
    );
  });

  test('does not evaluate a module', () => {
    const cwd = createScratchDirectory({
      'effect.cjs':
        "require('fs').writeFileSync(__dirname + '/evaluated', ''); Object.assign(exports, { a: 1 });",
      'main.ral': "let m: [a: Int] = use './effect.cjs'",
    });
    expect(check(join(cwd, 'main.ral'))).toMatchObject({ status: 0, diagnostics: [] });
    expect(existsSync(join(cwd, 'evaluated'))).toBe(false);
  });
});

describe('at run time', () => {
  const MODULE = `console.log('evaluated');
export const wrongKind = () => ({ port: '80' });
export const stage = () => 'test';
export const reject = async () => { throw new Error('rejected'); };
export const throwText = () => { throw 'text'; };
export const find = (key) => (key === 'a' ? 1 : undefined);
export const mapAll = (items, convert) => Promise.all(items.map(convert));
export const createAdder = (left) => (right) => left + right;
export const never = () => new Promise(() => {});
export const greet = (name) => name + '\\n';
export const late = await Promise.resolve('late');`;

  test('values are validated, promises are awaited and exceptions are failures', async () => {
    const cwd = createScratchDirectory({
      'm.mts': MODULE,
      'main.ral': `let m: [
  wrongKind: {[port: Int]}, stage: {'dev' | 'prod'}, reject: {Int}, throwText: {Int}, find: {String -> Option Int},
  mapAll: {[Int] -> {Int -> String} -> [String]}, never: {Unit}, greet: {String -> bytes}, late: String,
] = use './m.mts'
let show-failure = { |body| try { let _ = !$body; return unit } { |error| echo $error[message] } }
show-failure $m[wrongKind]; show-failure $m[stage]; show-failure $m[reject]; show-failure $m[throwText]
try { with-timeout 0.01 $m[never] } { |error| echo $error[status] }
echo !{$m[find] a} !{$m[find] b} $m[late] !{$m[mapAll] [1, 2] { |n| return !{expr $n + 1} }}
$m[greet] ada | tr a-z A-Z`,
    });
    const expected = {
      stdout: `evaluated
wrongKind: its result.port must be an integer, but is a string
stage: its result must be 'dev' or 'prod', but is another string
reject: rejected
throwText: text
124
\`just 1 \`none late [2, 3]
ADA
`,
      stderr: '',
      status: 0,
    };
    expect(await runRalc(['run', 'main.ral'], { cwd })).toMatchObject(expected);
    await expectRalcSuccess(cwd, ['build', 'main.ral']);
    expect(await runNode(['main'], cwd)).toMatchObject(expected);
  });

  test('a failed `use` can be caught', async () => {
    const cwd = createScratchDirectory({
      'computed.cjs': 'Object.assign(exports, { a: "1" });',
      'throws.cjs': 'exports.a = 1; throw new Error("no configuration");',
      'dynamic.ral': "let os: [EOL: String] = use 'node:os'",
      'main.ral': `let show-failure = { |body| try { !$body; echo succeeded } { |error| echo $error[message] } }
show-failure { let m: [b: Int] = use './computed.cjs' }
show-failure { let m: [a: Int] = use './computed.cjs' }
show-failure { let m: [a: Int] = use './throws.cjs' }
for ['npm:common', 'dynamic.ral'] { |path| show-failure { let m = use $path } }`,
    });
    expect((await runRalc(['run', 'main.ral'], { cwd })).stdout.split('\n')).toEqual([
      "use: ./computed.cjs has no export 'b'",
      'use: ./computed.cjs: a must be an integer, but is a string',
      'use: ./throws.cjs: no configuration',
      'use: npm:common: JavaScript cannot be loaded by a computed path',
      'use: a capability profile or a file loaded at run time cannot import JavaScript [T0171]',
      '',
    ]);
  });

  test.each([
    ["setTimeout(() => { throw new Error('late'); }); return new Promise(() => {});", 'late'],
    ["Promise.reject(new Error('unobserved')); return new Promise(() => {});", 'unobserved'],
    ['return new Promise(() => {});', 'the event loop ended before the script finished'],
  ])('the script ends through its cleanups after `%s`', async (body, message) => {
    const cwd = createScratchDirectory({ 'm.mjs': `export default () => { ${body} };` });
    const source = "let start: {Unit} = use './m.mjs'; guard { start; echo finished } { echo cleanup }";
    expect(await runRalc(['run', '-c', source], { cwd })).toMatchObject({
      stdout: 'cleanup\n',
      stderr: `error[R0001]: uncaught JavaScript error: ${message}\n`,
      status: 1,
    });
  });

  test('a restricting grant refuses a load, a call, and a call of a returned function', async () => {
    const cwd = createScratchDirectory({
      'm.mjs': MODULE,
      'profile.ral': 'return [net: false]',
      'main.ral': `let show-failure = { |body| try { grant [net: false] $body; echo succeeded } { |error| echo $error[message] } }
show-failure { let m: [late: String] = use './m.mjs' }
let m: [stage: {String}, createAdder: {Int -> {Int -> Int}}] = use './m.mjs'
let add-one = $m[createAdder] 1
show-failure { echo !$m[stage] }
show-failure { echo !{add-one 2} }
grant [audit: true] { echo !{add-one 2} }`,
    });
    const refusal = "the grant does not allow running JavaScript ('./m.mjs')\n";
    expect(await runRalc(['run', 'main.ral'], { cwd })).toMatchObject({
      stdout: `${refusal}evaluated\n${refusal}${refusal}3\n`,
      status: 0,
    });
    await expectRalcSuccess(cwd, ['build', 'main.ral', '--capabilities', 'profile.ral']);
    expect(await runNode(['main'], cwd)).toMatchObject({ stdout: refusal, status: 1 });
  });

  test('a module that cannot be bundled is reported with its cause', async () => {
    const cwd = createScratchDirectory({
      'addon.node': '',
      'native.cjs': "exports.a = require('./addon.node');",
      'broken.ts': "export { a } from './a.ts';",
      'a.ts': "import 'absent'; export const a = 1;",
      'late.ts': 'export const a = await 1;',
      'late.ral': "let m: [a: Int] = use './late.ts'",
      'native.ral': "let m: [a: Int] = use './native.cjs'",
      'broken.ral': "echo started\nlet m: [a: Int] = use './broken.ts'",
    });
    expect(await runRalc(['build', 'native.ral'], { cwd })).toMatchObject({
      stderr: expect.stringMatching(/^ralc: .*native.cjs:1:21: addon.node is a native addon/),
      status: 1,
    });
    expect(await runRalc(['build', 'late.ral', '--format', 'cjs'], { cwd })).toMatchObject({
      stderr: expect.stringMatching(/^ralc: .*late.ts:1:18: a top-level `await` needs --format esm\n$/),
      status: 1,
    });
    expect(await runRalc(['run', 'broken.ral'], { cwd })).toMatchObject({
      stdout: '',
      stderr: 'ralc: cannot compile the imported JavaScript: a.ts:1:8: Could not resolve "absent"\n',
      status: 1,
    });
  });
});

test("JavaScript's console output reaches a slow reader whole, and in order", async () => {
  const cwd = createScratchDirectory({
    'log.mjs': "export const log = () => console.log('x'.repeat(300_000));",
    'main.ral': "let [log: write-log]: [log: {Unit}] = use './log.mjs'\n!$write-log\necho end\n!$write-log",
  });
  const commandLine = '"$0" run main.ral | { sleep 1; tr -s x; }';
  expect(await executeProcess('sh', ['-c', commandLine, RALC], { cwd })).toMatchObject({
    stdout: 'x\nend\nx\n',
    stderr: '',
  });
});
