import { expect, test } from 'vitest';
import { createScratchDirectory, executeProcess, RALC, runRalc } from '../../support/processes.ts';
import { importLibrary } from './library.ts';

const FILES = {
  'lib/git.ral': `let push = { |remote| sh -c 'exit 3' $remote }
let deploy = { |remote| push $remote }`,
  'release.ral': `let git = use lib/git.ral
let release = { |remotes| each $git[deploy] $remotes }
let worker = spawn { release [origin] }
await $worker`,
  'main.ral': '\nsource release.ral',
};

const STACK = `  stack:
    at push (lib/git.ral:1:23)
    at deploy (lib/git.ral:2:25)
    at release (release.ral:2:27)
    at release.ral:3:22
    at release.ral:4:1
    at main.ral:2:1
`;

function getStackText(stderr: string) {
  return stderr.slice(stderr.indexOf('  stack:'));
}

test('`ralc run`, a minified executable and a bundle report the same stack', async () => {
  const cwd = createScratchDirectory(FILES);
  await runRalc(['build', '--minify', '--no-native', 'main.ral'], { cwd });
  await runRalc(['bundle', '--minify', '--no-native', '-o', 'artifact', 'main.ral'], { cwd });
  for (const args of [[RALC, 'run', 'main.ral'], ['main'], ['artifact/main']]) {
    const { status, stderr } = await executeProcess(process.execPath, args, { cwd });
    expect([status, getStackText(stderr)], args[0]).toEqual([3, STACK]);
  }
});

test('a stack leads through a file that is loaded by a computed path, and its secrets are masked', async () => {
  const cwd = createScratchDirectory({
    'tok-12345678.ral': 'let tok-12345678 = { $[1 / 0] }\n!$tok-12345678',
  });
  const source = 'let load = { |name| use "$name.ral" }\nload $ENV[API_TOKEN]';
  const { stderr } = await runRalc(['run', '-c', source], { cwd, env: { API_TOKEN: 'tok-12345678' } });
  expect(stderr).not.toContain('tok-12345678');
  expect(getStackText(stderr).replaceAll(`${cwd}/`, '')).toBe(`  stack:
    at *** (***.ral:1:24)
    at ***.ral:2:1
    at load (<command line>:1:21)
    at <command line>:2:1
`);
});

test('a failure outside every call has no stack', async () => {
  const { stderr } = await runRalc(['run', '-c', 'each { |n| echo $[1 / $n] } [0]']);
  expect(stderr).toMatch(/division by zero(?![^]*stack:)/);
});

test('RalError has the frames, also of a JavaScript callback that throws', async () => {
  const { twice, half } = await importLibrary(`let apply = { |f| $[!{$f 1} + 1] }
let twice = { |f| apply $f }
let half = { |n| $[2 / $n] }`);
  const error = await twice(() => Promise.reject(new Error('refused'))).catch((thrown) => thrown);
  expect(error.frames).toEqual([
    { functionName: 'apply', file: 'lib.ral', line: 1, column: 23, omittedCount: 0 },
    { functionName: 'twice', file: 'lib.ral', line: 2, column: 19, omittedCount: 0 },
  ]);
  const nested = await twice(() => half(0)).catch((thrown) => thrown);
  expect(nested.stack).toBe(`RalError: division by zero
    at half (lib.ral:3:20)
    at apply (lib.ral:1:23)
    at twice (lib.ral:2:19)`);
});

test('Node prints the RalError of a minified module with its name and its frames', async () => {
  const cwd = createScratchDirectory({
    'lib.ral': 'let half = { |n| $[2 / $n] }',
    'app.mjs': "import { half } from './lib.mjs'; await half(0).catch(console.log);",
  });
  await runRalc(['build', 'lib.ral', '--format=esm', '--standalone', '--minify', '-o', 'lib.mjs'], { cwd });
  const { stdout } = await executeProcess(process.execPath, ['app.mjs'], { cwd });
  expect(stdout).toMatch(/^RalError: division by zero\n {4}at half \(lib\.ral:1:20\) \{\n/);
});
