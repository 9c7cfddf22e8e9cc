import { join } from 'node:path';
import { build as bundleWithEsbuild } from 'esbuild';
import { expect, test } from 'vitest';
import { check, compile } from '../../../compiler/driver/index.ts';
import { ral } from '../../../compiler/plugins/esbuild.ts';
import { compileLibrary } from '../../runtime/entry/library.ts';
import { createScratchDirectory, executeProcess, ROOT } from '../../support/processes.ts';

const SOURCE = 'let branch = git branch --show-current\nlet describe = { |x| return "$x on $branch" }\n';
const MESSAGE = "'describe' and 'branch' are not named exports";

test.each([
  [SOURCE, "'describe' depends on 'branch', which runs a command"],
  [
    'let _a = uname\nlet _b = "$_a"\nlet f = { |n| $[$n + !{length $_b}] }',
    "'f' depends on '_a', which runs a command",
  ],
  ['let [target] = $ARGS', "'target' needs a statement that reads $ARGS"],
  [
    'let home = $ENV[HOME]',
    "'home' needs a statement that reads a file, the environment or other run-time state",
  ],
  ['let text = echo a', "'text' needs a statement that writes output"],
  [
    'let sum-to = { |n| if $[$n < 1] { 0 } else { $[$n + !{sum-to $[$n - 1]}] } }\nlet six = sum-to 3',
    "'six' needs a statement that makes a recursive call",
  ],
])('W0131 says why a binding of %j is not a named export', (source, label) => {
  expect(compileLibrary(source).diagnostics).toMatchObject([{ severity: 'warning', code: 'W0131', label }]);
});

test('a module gets one warning, which lists its functions first', () => {
  const constants = Array.from({ length: 20 }, (_, index) => `let c${index} = uname\n`).join('');
  const { diagnostics } = compileLibrary(`${constants}let show = { $c19 }`);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "'show', 'c0', 'c1', 'c2', 'c3', 'c4', 'c5', 'c6' and 13 more are not named exports",
  ]);
});

test('a private binding, an executable and a check get no warning', () => {
  expect(compileLibrary('let _branch = git branch\nlet ready = true').diagnostics).toEqual([]);
  const path = join(createScratchDirectory({ 'lib.ral': SOURCE }), 'lib.ral');
  expect([compile(path, { format: 'exe' }).diagnostics, check(path).diagnostics]).toEqual([[], []]);
});

test('ralc build and a plugin report the warning, and still succeed', async () => {
  const cwd = createScratchDirectory({ 'lib.ral': SOURCE });
  const args = [join(ROOT, 'bin/ralc.cjs'), 'build', 'lib.ral', '--format', 'esm'];
  expect(await executeProcess(process.execPath, args, { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`warning[W0131]: ${MESSAGE}`),
  });
  const { warnings } = await bundleWithEsbuild({
    entryPoints: [join(cwd, 'lib.ral')],
    plugins: [ral()],
    write: false,
    logLevel: 'silent',
  });
  expect(warnings).toMatchObject([{ text: expect.stringContaining(MESSAGE), location: { line: 2 } }]);
});
