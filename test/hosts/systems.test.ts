/** Operating systems and processors that differ from the test machine, each real or simulated. */
import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createSingleExecutable } from '../../compiler/link/sea.ts';
import { resolveAddon } from '../../runtime/os/libc/addon.ts';
import { createScratchDirectory, executeProcess, isInstalled, RALC, runRalc } from '../support/processes.ts';
import { compiler, getFixturePath, MACOS_HOSTS, requireHost, requireRuntime, runOnHost } from './hosts.ts';

const PIPES_SOURCE = `let x = ^printf hi; echo $x; ^printf 'b\\na\\n' | ^sort`;
const PIPES_RESULT = { stdout: 'hi\na\nb\n', stderr: '', status: 0 };

/** Returns a directory with `source` as main.ral, built as `main`. */
async function buildProgram(source: string, options = {}, files = {}) {
  const cwd = createScratchDirectory({ 'main.ral': source, ...files });
  await compiler.build(join(cwd, 'main.ral'), { output: join(cwd, 'main'), ...options });
  return cwd;
}

async function bundleProgram(cwd: string, ...options: string[]) {
  expect(await runRalc(['bundle', 'main.ral', '-o', 'out', ...options], { cwd })).toMatchObject({
    status: 0,
  });
}

function findProgram(name: string) {
  const script =
    'for directory in /usr/bin /bin; do [ -e "$directory/$0" ] && echo "$directory/$0" && break; done';
  return realpathSync(spawnSync('sh', ['-c', script, name], { encoding: 'utf8' }).stdout.trim());
}

const BWRAP_ARGS = ['--dev-bind', '/', '/'];
const CAN_MOUNT = spawnSync('bwrap', [...BWRAP_ARGS, 'true']).status === 0;

describe.skipIf(!CAN_MOUNT)('without /bin/sh', () => {
  function runWithoutShell(cwd: string, args: string[]) {
    const directories = new Set(['/bin', '/usr/bin'].map((path) => realpathSync(path)));
    const mounts = [
      ...[...directories].flatMap((directory) => ['--tmpfs', directory]),
      ...[process.execPath, findProgram('printf'), findProgram('sort')].flatMap((path) => [
        '--ro-bind',
        path,
        path,
      ]),
    ];
    return executeProcess('bwrap', [...BWRAP_ARGS, ...mounts, process.execPath, ...args], { cwd });
  }

  test.each([true, false])('an executable with native: %s has pipes', async (native) => {
    expect(await runWithoutShell(await buildProgram(PIPES_SOURCE, { native }), ['main'])).toMatchObject(
      PIPES_RESULT,
    );
  });

  test('a module on the portable back end has empty pipes, batch after batch', async () => {
    const cwd = createScratchDirectory({ 'library.ral': 'let capture = { |n| ^printf %s $n }' });
    const options = { format: 'esm', standalone: true, native: false, output: join(cwd, 'library.mjs') };
    await compiler.build(join(cwd, 'library.ral'), options);
    const script = `const { capture } = await import('./library.mjs');
      console.log((await Promise.all([...'0123456789'].map((digit) => capture(digit)))).join(''))`;
    expect(await runWithoutShell(cwd, ['--input-type=module', '-e', script])).toMatchObject({
      stdout: '0123456789\n',
      stderr: '',
    });
  });

  test('preflight passes if a pipe can be created, and otherwise names the cause', async () => {
    const cwd = createScratchDirectory({
      'main.ral': PIPES_SOURCE,
      'no-helper.cjs': `require('node:sea').isSea = () => true;`,
    });
    await bundleProgram(cwd, '--no-native');
    expect(await runWithoutShell(cwd, ['out/preflight'])).toMatchObject({
      stdout: 'preflight: ok\n',
      status: 0,
    });
    const args = ['-r', './no-helper.cjs', 'out/preflight'];
    expect(await runWithoutShell(cwd, args)).toMatchObject({
      stderr: 'preflight: cannot create a pipe: cannot run /bin/sh: no such file or directory\n',
      status: 1,
    });
    await bundleProgram(cwd, '--native');
    expect(await runWithoutShell(cwd, args)).toMatchObject({ stdout: 'preflight: ok\n', status: 0 });
  });
});

test('with the env of BusyBox, the outputs for a -musl target start, and so does `node -- ralc`', async (context) => {
  requireHost(context, isInstalled('busybox'), 'BusyBox is not installed');
  const target = `linux-${process.arch}-musl`;
  const cwd = await buildProgram(PIPES_SOURCE, { target });
  await bundleProgram(cwd, '--target', target);
  // The kernel passes the rest of the first line to the interpreter as one argument.
  const runWithBusyBox = (path: string) => {
    const argument = /^#!\/usr\/bin\/env (.*)/.exec(readFileSync(join(cwd, path), 'utf8'))![1]!;
    return executeProcess('busybox', ['env', argument, path], { cwd });
  };
  expect(await runWithBusyBox('main')).toMatchObject(PIPES_RESULT);
  expect(await runWithBusyBox('out/main')).toMatchObject(PIPES_RESULT);
  expect(await runWithBusyBox('out/preflight')).toMatchObject({ stdout: 'preflight: ok\n', status: 0 });
  const result = await executeProcess('busybox', ['env', 'node', '--', RALC, 'run', 'main.ral'], { cwd });
  expect(result).toMatchObject(PIPES_RESULT);
});

test('without /proc/self/limits and /proc/thread-self, as in gVisor, a program has pipes and a large stack', async () => {
  const cwd = await buildProgram(PIPES_SOURCE, { native: false, recursionLimit: 5000 });
  const args = ['-r', getFixturePath('gvisor.cjs'), 'main'];
  expect(await executeProcess(process.execPath, args, { cwd })).toMatchObject(PIPES_RESULT);
});

describe.each(MACOS_HOSTS)('$name', (host) => {
  const IS_BLOCKING = `sh -c 'flags=$(sed -n "s/^flags:\\s*//p" /proc/$$/fdinfo/$0); echo blocking=$(((flags & 04000) == 0)) >&2'`;

  test('a child gets blocking descriptors for a pipe that ral code has used', async (context) => {
    requireRuntime(context, host);
    const cwd = await buildProgram(`
      !{ echo !{^seq 1 50000}; ${IS_BLOCKING} 1 } | ^wc -l
      ^echo line | !{ let line = from-line; ${IS_BLOCKING} 0 }`);
    expect(await runOnHost(host, ['main'], { cwd })).toMatchObject({
      stdout: '50000\n',
      stderr: 'blocking=1\nblocking=1\n',
    });
  });

  test.for([
    ['pipe', 'from-string', 'exec "$@"'],
    ['terminal', `ask ''`, 'exec script -qec "$*" /dev/null'],
  ])('a read of a %s can be cancelled, and leaves it blocking', async ([, read, command], context) => {
    requireRuntime(context, host);
    context.skip(!isInstalled('script'), 'script is not installed');
    const cwd = await buildProgram(`
      try { with-timeout 0.1 { let text = ${read}; echo $text } } { |error| echo $error[status] }
      ${IS_BLOCKING} 0`);
    const { stdout } = await executeProcess(
      'sh',
      ['-c', `mkfifo input; exec 2>&1 0<> input; ${command}`, 'sh', ...host.command, 'main'],
      { cwd },
    );
    expect(stdout.replaceAll('\r', '').trimStart()).toBe('124\nblocking=1\n');
  });
});

test('--sea reports an addon that the binary cannot load, and does not run the program', () => {
  expect(() => createSingleExecutable('process.abort();'.padEnd(1000), Buffer.from('not an addon'))).toThrow(
    /cannot load the koffi addon \(.*koffi\.node.*--no-native/,
  );
});

test.each([
  ['x64', 'linux_x64'],
  ['arm64', 'linux_arm64'],
  ['loong64', 'linux_loong64'],
  ['riscv64', 'linux_riscv64d'],
  ['ppc64', 'linux_ppc64le'],
])('the addon for %s is in the directory %s of its package', (architecture, directory) => {
  const packagePath = `node_modules/@koromix/koffi-linux-${architecture}`;
  const cwd = createScratchDirectory({ [`${packagePath}/index.js`]: '' });
  expect(resolveAddon(join(cwd, 'main.js'), architecture, false)).toBe(
    join(cwd, packagePath, directory, 'koffi.node'),
  );
});
