import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { executeProcess, runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';
import { mapStackToSources, expectRalcSuccess } from './support.ts';

const LIBRARY = 'let greet = { |name| printf "hello $name" }\n';

function createProjectWithRalc(files: Record<string, string>) {
  const cwd = createScratchDirectory(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/ralc'));
  return cwd;
}

const runNodeModule = (cwd: string, code: string, env = {}) =>
  executeProcess(process.execPath, ['--input-type=module', '-e', code], { cwd, env });

describe.each([
  ['esm', 'lib.mjs', 'lib.d.mts'],
  ['cjs', 'lib.cjs', 'lib.d.cts'],
])('--format %s', (format, file, declarations) => {
  const greet = `import { greet } from './${file}'; console.log(await greet('you'));`;

  test('writes a module, its map and its declarations, and spawns through libc', async () => {
    const cwd = createProjectWithRalc({ 'lib.ral': LIBRARY });
    await expectRalcSuccess(cwd, ['build', 'lib.ral', '--format', format]);
    expect(readdirSync(cwd).sort()).toEqual(
      [declarations, file, `${file}.map`, 'lib.ral', 'node_modules'].sort(),
    );
    expect(readFileSync(join(cwd, file), 'utf8')).toContain('"ralc/runtime"');
    expect(await runNodeModule(cwd, greet, { RALC_BACKEND: 'libc' })).toMatchObject({
      stdout: 'hello you\n',
      stderr: '',
    });
  });

  test('--standalone needs no package', async () => {
    const cwd = createScratchDirectory({ 'lib.ral': LIBRARY });
    await expectRalcSuccess(cwd, ['build', 'lib.ral', '--format', format, '--standalone']);
    expect(await runNodeModule(cwd, greet, { RALC_BACKEND: '' })).toMatchObject({
      stdout: 'hello you\n',
      stderr: '',
    });
  });

  test('loads computed paths and keeps its profiles', async () => {
    const cwd = createProjectWithRalc({
      'lib.ral': 'let load = { |path| let m = use $path; return $m[result] }\n',
      'plugin.ral': "let result = try { uname; return 'ran' } { |_| return 'denied' }\n",
      'p.ral': "return [exec: [printf: 'allow']]\n",
    });
    const { stderr } = await runRalc(['build', 'lib.ral', '--format', format, '--capabilities', 'p.ral'], {
      cwd,
    });
    expect(stderr).toContain('imports the compiler');
    const outcome = await runNodeModule(
      cwd,
      `import { load } from './${file}'; console.log(await load('plugin.ral'));`,
    );
    expect(outcome).toMatchObject({ stdout: 'denied\n', stderr: '' });
  });
});

describe('a source map maps a failure in minified, bundled code to its ral line and column', () => {
  const APPLY = 'let call-with-one = { |f|\n    let n = f 1\n    return [$n]\n}\n';

  test.each([
    ['esm', 'out.mjs'],
    ['cjs', 'out.cjs'],
  ])('in a standalone %s module', async (format, file) => {
    const cwd = createScratchDirectory({ 'main.ral': APPLY });
    await expectRalcSuccess(cwd, [
      'build',
      'main.ral',
      '--format',
      format,
      '--standalone',
      '--minify',
      '-o',
      file,
    ]);
    const { stdout } = await runNodeModule(cwd, createFailingCall(file));
    expect(await mapStackToSources(stdout, join(cwd, file))).toContain('main.ral:2:13');
  });

  test.each([
    ['esm', 'main.mjs'],
    ['cjs', 'main.cjs'],
  ])("in a %s module after the user's own bundler", async (format, file) => {
    const cwd = createProjectWithRalc({ 'main.ral': APPLY });
    await expectRalcSuccess(cwd, ['build', 'main.ral', '--format', format]);
    const outfile = `bundled-${file}`;
    buildSync({
      absWorkingDir: cwd,
      entryPoints: [file],
      outfile,
      format,
      bundle: true,
      minify: true,
      sourcemap: true,
      platform: 'node',
      logLevel: 'error',
    });
    const { stdout } = await runNodeModule(cwd, createFailingCall(outfile));
    expect(await mapStackToSources(stdout, join(cwd, outfile))).toContain('main.ral:2:13');
  });

  test('in an executable', async () => {
    const cwd = createScratchDirectory({
      'main.ral': "echo start\nuse 'lib/m.ral'\n",
      'lib/m.ral': "let name = 'absent'\nlet info = file-info $name\n",
      // A ral failure has no JavaScript stack, so this prints the stack of the underlying `lstatSync` call.
      'spy.cjs': "require('node:fs').lstatSync = () => { console.log(new Error().stack); process.exit(); };",
    });
    await expectRalcSuccess(cwd, ['build', 'main.ral', '--minify', '--source-map']);
    const { stdout } = await executeProcess(process.execPath, ['--require', './spy.cjs', 'main'], { cwd });
    expect(await mapStackToSources(stdout, join(cwd, 'main'))).toContain('lib/m.ral:2:12');
  });
});

test('every kind of output has the linear regex engine if it needs it', async () => {
  const cwd = createProjectWithRalc({
    'main.ral': `echo !{re-match '(a+)+$' ${'a'.repeat(64)}b}\n`,
    'loads.ral': 'source $ARGS[0]\n',
  });
  const createRequireArgs = (file: string) => ['-e', `require('./${file}').default()`];
  const outputs = [
    ['build main.ral', ['main']],
    ['build loads.ral', ['loads', 'main.ral']],
    ['bundle main.ral -o out', ['out/main']],
    ['build main.ral --format esm', createRequireArgs('main.mjs')],
    ['build main.ral --format cjs', createRequireArgs('main.cjs')],
    ['build main.ral --format cjs --standalone -o alone.cjs', createRequireArgs('alone.cjs')],
  ];
  for (const [command, args] of outputs) {
    await runRalc(command.split(' '), { cwd });
    expect(await executeProcess(process.execPath, args, { cwd }), command).toMatchObject({
      stdout: 'false\n',
      status: 0,
    });
  }
});

test("a source map has relative paths to the ral files, unless they would reveal the build machine's layout", async () => {
  const cwd = createScratchDirectory({
    'src/lib.ral': "let m = use 'm.ral'\n",
    'src/m.ral': 'let f = { upper a }\n',
  });
  const externalOutput = join(createScratchDirectory(), 'lib.mjs');
  const buildAndReadSources = async (output: string) => {
    await expectRalcSuccess(cwd, ['build', 'src/lib.ral', '--format', 'esm', '-o', output]);
    return JSON.parse(readFileSync(`${resolve(cwd, output)}.map`, 'utf8')).sources.sort();
  };
  expect(await buildAndReadSources('out/lib.mjs')).toEqual(['../src/lib.ral', '../src/m.ral']);
  expect(await buildAndReadSources(externalOutput)).toEqual(['lib.ral', 'm.ral']);
});

function createFailingCall(file: string) {
  return `const library = await import('./${file}');
    await (library.callWithOne ?? library.default.callWithOne)(() => { throw new Error('no'); })
      .catch((error) => console.log(error.cause.stack));`;
}
