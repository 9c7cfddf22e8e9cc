import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { executeProcess, runRalc, ROOT, createScratchDirectory } from '../../support/processes.ts';
import { expectRalcSuccess, readFileTree } from './support.ts';

const HOST_TARGET = `linux-${process.arch}`;
const OTHER_ARCHITECTURE = process.arch === 'x64' ? 'arm64' : 'x64';
const DEFAULT_BACKEND = { RALC_BACKEND: '' };
const LIBC_BACKEND = { RALC_BACKEND: 'libc' };
const canMount = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;

/** Prints `true` if the addon is mapped into the process. */
const PRINT_IS_LOADED = `/bin/true
echo !{re-match 'ralc-[0-9]+-|ralc-addon' !{from-string < /proc/self/maps}}\n`;

/** Builds `source` as `main` in a new directory, and returns that directory. */
async function buildSource(source: string, ...options: string[]) {
  const cwd = createScratchDirectory({
    'main.ral': source,
    'profile.ral': 'return [:]\n',
    'lib.ral': 'uname\n',
  });
  expect(await runRalc(['build', 'main.ral', ...options], { cwd })).toMatchObject({ status: 0 });
  return cwd;
}

function readEmbeddedAddon(path: string) {
  const base64 = /\|([\w+/=]{20,})\|/.exec(fs.readFileSync(path, 'latin1').split('/*! koffi')[1] ?? '')?.[1];
  return base64 && inflateRawSync(Buffer.from(base64, 'base64'));
}

function readFirstLine(path: string) {
  return fs.readFileSync(path, 'latin1').split('\n', 1)[0];
}

describe('a child that a real-time signal kills is a failure, and its `>` does not commit', () => {
  test.each([
    ['an executable', 35, ['build', 'main.ral'], ['./main']],
    ['a minified executable', 64, ['build', 'main.ral', '--minify'], ['./main']],
    ['a bundle', 40, ['bundle', 'main.ral', '-o', 'out'], ['out/main']],
    [
      'a standalone module',
      50,
      ['build', 'main.ral', '--format', 'esm', '--standalone'],
      ['node', 'host.mjs'],
    ],
  ])('in %s, for signal %d', async (_, signal, buildArguments, [command, ...args]) => {
    const cwd = createScratchDirectory({
      'main.ral': `sh -c 'echo partial; kill -${signal} $$' > backup\n`,
      'host.mjs':
        "import run from './main.mjs';\nawait run().catch((error) => process.exit(error.status));\n",
      backup: 'old\n',
    });
    await expectRalcSuccess(cwd, buildArguments);
    expect((await executeProcess(command, args, { cwd, env: DEFAULT_BACKEND })).status).toBe(128 + signal);
    expect(fs.readFileSync(join(cwd, 'backup'), 'utf8')).toBe('old\n');
  });
});

describe('the addon', () => {
  test.each([
    ['echo hello', [], false],
    ['echo hello', ['--native', '--capabilities', 'profile.ral'], false],
    ['echo a | from-string; from-string < input', [], false],
    ['echo a >> log 2> errors; echo b >~ output', [], false],
    ['uname', ['--no-native'], false],
    ['echo hello > output', [], true],
    ['line-count input', [], true],
    ["source 'lib.ral'", [], true],
    ['source $ARGS[0]', [], true],
  ])('in `%s` with %j is included: %s', async (source, options, expected) => {
    const cwd = await buildSource(source, ...options);
    expect(readEmbeddedAddon(join(cwd, 'main')) !== undefined).toBe(expected);
  });

  test('loads, leaves no file, and also loads when Node reads the program from standard input', async () => {
    const cwd = await buildSource(PRINT_IS_LOADED);
    const env = { ...DEFAULT_BACKEND, TMPDIR: createScratchDirectory() };
    const input = fs.readFileSync(join(cwd, 'main'), 'utf8');
    expect(await executeProcess('./main', [], { cwd, env })).toMatchObject({ stdout: 'true\n', stderr: '' });
    expect(await executeProcess('node', ['-'], { input, env })).toMatchObject({
      stdout: 'true\n',
      stderr: '',
    });
    expect(fs.readdirSync(env.TMPDIR)).toEqual([]);
  });

  test('is not copied into a source map', async () => {
    const cwd = await buildSource('uname', '--source-map');
    expect(fs.readFileSync(join(cwd, 'main.map'), 'latin1')).not.toMatch(/[\w+/]{5000}/);
    expect(await executeProcess('./main', [], { cwd, env: LIBC_BACKEND })).toMatchObject({
      stderr: '',
      status: 0,
    });
  });

  test('is not loaded to create a small file', async () => {
    const cwd = await buildSource(PRINT_IS_LOADED.replace('/bin/true', 'echo text > created'));
    expect((await executeProcess('./main', [], { cwd, env: DEFAULT_BACKEND })).stdout).toBe('false\n');
    expect(fs.readFileSync(join(cwd, 'created'), 'utf8')).toBe('text\n');
  });

  test.skipIf(!canMount).each(['noexec', 'ro', 'size=4k'])('loads if $TMPDIR is %s', async (option) => {
    const cwd = await buildSource(PRINT_IS_LOADED);
    const command = `mount -t tmpfs -o ${option} none "$TMPDIR" && ./main`;
    const env = { ...DEFAULT_BACKEND, TMPDIR: createScratchDirectory() };
    expect((await executeProcess('unshare', ['-Urm', 'sh', '-c', command], { cwd, env })).stdout).toBe(
      'true\n',
    );
  });
});

describe('--target', () => {
  test('defaults to the host platform', async () => {
    const expected = readFileTree(await buildSource('uname'));
    expect(readFileTree(await buildSource('uname', '--target', HOST_TARGET))).toEqual(expected);
  });

  test('with -musl selects that addon and a shebang line without -S, and falls back on glibc', async () => {
    const cwd = await buildSource(PRINT_IS_LOADED, '--target', `${HOST_TARGET}-musl`);
    const addonPath = `node_modules/@koromix/koffi-${HOST_TARGET}/musl_${process.arch}/koffi.node`;
    expect(fs.readFileSync(join(ROOT, addonPath)).compare(readEmbeddedAddon(join(cwd, 'main')))).toBe(0);
    expect((await executeProcess('./main', [], { cwd, env: DEFAULT_BACKEND })).stdout).toBe('false\n');
    await expectRalcSuccess(cwd, ['bundle', 'main.ral', '--target', `${HOST_TARGET}-musl`, '-o', 'out']);
    for (const path of ['main', 'out/main', 'out/preflight']) {
      expect(readFirstLine(join(cwd, path))).toBe('#!/usr/bin/env node');
    }
  });

  test.each(['build', 'bundle'])('makes `%s` fail until its package is installed', async (command) => {
    const packageName = `@koromix/koffi-linux-${OTHER_ARCHITECTURE}`;
    const cwd = createScratchDirectory({ 'main.ral': 'uname\n' });
    const args = [command, 'main.ral', '--target', `linux-${OTHER_ARCHITECTURE}`];
    expect(await runRalc([...args, '-o', 'out'], { cwd })).toMatchObject({
      stderr: expect.stringContaining(`npm install --force --no-save ${packageName}@3.`),
      status: 1,
    });
    expect(fs.readdirSync(cwd)).toEqual(['main.ral']);
    await expectRalcSuccess(cwd, [...args, '--no-native', '-o', 'portable']);

    const addonDirectory = join(cwd, 'node_modules', packageName, `linux_${OTHER_ARCHITECTURE}`);
    fs.mkdirSync(addonDirectory, { recursive: true });
    fs.writeFileSync(join(addonDirectory, '../index.js'), '');
    fs.writeFileSync(join(addonDirectory, 'koffi.node'), 'the addon for another processor');
    await expectRalcSuccess(cwd, [...args, '-o', 'out']);
    const addon =
      command === 'build'
        ? readEmbeddedAddon(join(cwd, 'out'))
        : fs.readFileSync(join(cwd, 'out/ralc-addon.node'));
    expect(String(addon)).toBe('the addon for another processor');
  });

  test.each([
    [['--target', 'darwin-x64'], 'linux-arm64-musl'],
    [['--sea', '--target', `linux-${OTHER_ARCHITECTURE}`], '--sea copies the Node that runs ralc'],
  ])('rejects %j', async (options, expected) => {
    expect(
      await runRalc(['build', 'main.ral', ...options], { cwd: createScratchDirectory({ 'main.ral': '' }) }),
    ).toMatchObject({
      stderr: expect.stringContaining(expected),
      status: 2,
    });
  });
});

test('the entries of a bundle share one addon file, which a later bundle without it removes', async () => {
  const cwd = createScratchDirectory({
    'a.ral': PRINT_IS_LOADED,
    'b.ral': PRINT_IS_LOADED,
    'pure.ral': 'echo hello\n',
  });
  await expectRalcSuccess(cwd, ['bundle', 'a.ral', 'b.ral', 'pure.ral', '-o', 'out']);
  for (const entry of ['out/a', 'out/b']) {
    expect((await executeProcess(entry, [], { cwd, env: LIBC_BACKEND })).stdout).toBe('true\n');
  }
  const largeFiles = Object.entries(readFileTree(join(cwd, 'out'))).filter(
    ([, text]) => text.length > 500_000,
  );
  expect(largeFiles.map(([path]) => path)).toEqual(['ralc-addon.node']);
  for (const args of [['pure.ral'], ['a.ral', '--no-native']]) {
    await expectRalcSuccess(cwd, ['bundle', 'a.ral', '-o', 'out']);
    await expectRalcSuccess(cwd, ['bundle', ...args, '-o', 'out']);
    expect(fs.readdirSync(join(cwd, 'out'))).not.toContain('ralc-addon.node');
  }
});
