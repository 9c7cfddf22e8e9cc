import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runRalc, createScratchDirectory } from '../../support/processes.ts';

function createProject(files: Record<string, string>) {
  const cwd = createScratchDirectory(files);
  const cache = join(createScratchDirectory(), 'ralc');
  const runScript = (args = ['main.ral'], env = {}) =>
    runRalc(args, { cwd, env: { RALC_CACHE_DIR: cache, ...env } });
  return {
    cwd,
    cache,
    runScript,
    readOutput: async () => (await runScript()).stdout,
    listEntries: () => fs.readdirSync(cache).map((name) => join(cache, name)),
  };
}

/** An entry is replaced by a rename, so an unchanged inode means that it was not rewritten. */
const getInode = (path: string) => fs.statSync(path).ino;

test('a second run uses the entry of the first, and shows its warnings again', async () => {
  const { runScript, listEntries, cache } = createProject({
    'main.ral': 'let version = 1.10\necho $version\n',
  });
  const first = await runScript();
  const inodes = listEntries().map(getInode);
  expect(first.stderr).toContain('warning');
  expect(await runScript()).toEqual(first);
  expect(listEntries().map(getInode)).toEqual(inodes);
  expect([cache, ...listEntries()].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('an edit is detected even if the size and mtime are unchanged', async () => {
  const { cwd, readOutput } = createProject({ 'main.ral': 'echo one\n' });
  const path = join(cwd, 'main.ral');
  fs.utimesSync(path, 1, 1);
  expect(await readOutput()).toBe('one\n');
  fs.writeFileSync(path, 'echo two\n');
  fs.utimesSync(path, 1, 1);
  expect(await readOutput()).toBe('two\n');
});

test('creating, changing or deleting a module invalidates the entry', async () => {
  const { cwd, runScript } = createProject({ 'main.ral': "echo start\nuse 'm.ral'\n" });
  const module = join(cwd, 'm.ral');
  expect(await runScript()).toMatchObject({ stdout: 'start\n', status: 1 });
  fs.writeFileSync(module, 'cat [1]\n');
  expect(await runScript()).toMatchObject({ stdout: '', status: 1 });
  fs.writeFileSync(module, 'echo module\n');
  expect(await runScript()).toMatchObject({ stdout: 'start\nmodule\n', status: 0 });
  fs.writeFileSync(module, 'cat [1]\n');
  expect(await runScript()).toMatchObject({ stdout: '', status: 1 });
  fs.rmSync(module);
  expect(await runScript()).toMatchObject({ stdout: 'start\n', status: 1 });
});

test('options and profiles are part of the key', async () => {
  const { cwd, runScript } = createProject({
    'main.ral': 'printf ok\n',
    'p.ral': "return [exec: [printf: 'allow']]\n",
  });
  const runConfined = () => runScript(['--capabilities', 'p.ral', 'main.ral']);
  expect((await runScript()).stderr).toBe('');
  expect(JSON.parse((await runScript(['--audit', 'main.ral'])).stderr).children).toHaveLength(1);
  expect((await runConfined()).stdout).toBe('ok');
  fs.writeFileSync(join(cwd, 'p.ral'), "return [exec: [printf: 'deny']]\n");
  expect((await runConfined()).stdout).toBe('');
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['truncated', (bytes: Buffer) => bytes.subarray(0, -20)],
  [
    'altered',
    (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replaceAll('right\\\\n', 'wrong\\\\n'), 'latin1'),
  ],
  [
    'overwritten in the middle',
    (bytes: Buffer) => bytes.fill(7, (bytes.length / 2) | 0, ((bytes.length / 2) | 0) + 64),
  ],
])('an entry that is %s is ignored', async (_, corruptEntry) => {
  const { runScript, listEntries } = createProject({ 'main.ral': 'echo right\n' });
  // A different V8 flag invalidates the bytecode in dist/, so ralc caches new bytecode too.
  const env = { NODE_OPTIONS: '--stack-trace-limit=11' };
  await runScript(undefined, env);
  expect(listEntries().length).toBeGreaterThan(1);
  for (const path of listEntries()) fs.writeFileSync(path, corruptEntry(fs.readFileSync(path)));
  expect(await runScript(undefined, env)).toMatchObject({ stdout: 'right\n', stderr: '', status: 0 });
});

test('a directory that other users can write to is not used', async () => {
  const { cache, readOutput, listEntries } = createProject({ 'main.ral': 'echo hi\n' });
  fs.mkdirSync(cache);
  fs.chmodSync(cache, 0o777);
  expect(await readOutput()).toBe('hi\n');
  expect(listEntries()).toEqual([]);
});

test.each([{ RALC_CACHE_DIR: '/dev/null' }, { HOME: '/dev/null' }, { HOME: '' }])(
  'with %j the script runs without a cache',
  async (env) => {
    const { runScript, cwd } = createProject({ 'main.ral': 'echo hi\n' });
    const outcome = await runScript(undefined, { RALC_CACHE_DIR: '', XDG_CACHE_HOME: '', ...env });
    expect(outcome).toMatchObject({ stdout: 'hi\n', stderr: '', status: 0 });
    expect(fs.readdirSync(cwd)).toEqual(['main.ral']);
  },
);

test('text from the command line is not stored', async () => {
  const { runScript, cache } = createProject({});
  expect((await runScript(['-c', 'echo secret'])).stdout).toBe('secret\n');
  expect(fs.existsSync(cache)).toBe(false);
});

test('concurrent runs print the same output, and leave one entry', async () => {
  const { readOutput, listEntries } = createProject({ 'main.ral': 'echo hi\n' });
  expect(await Promise.all(Array.from({ length: 6 }, readOutput))).toEqual(Array(6).fill('hi\n'));
  expect(listEntries()).toHaveLength(1);
});

test('the oldest entries are evicted, and other files are kept', async () => {
  const { cache, readOutput, listEntries } = createProject({
    'main.ral': `# ${'large '.repeat(50_000)}\necho hi\n`,
  });
  fs.mkdirSync(cache, { mode: 0o700 });
  const names = ['notes.txt', ...Array.from({ length: 300 }, (_, age) => `${age}.entry`)];
  names.forEach((name, age) => {
    fs.writeFileSync(join(cache, name), '');
    fs.utimesSync(join(cache, name), 1000 - age, 1000 - age);
  });
  expect(await readOutput()).toBe('hi\n');
  expect(listEntries()).toHaveLength(257);
  expect(['notes.txt', '0.entry', '299.entry'].map((name) => fs.existsSync(join(cache, name)))).toEqual([
    true,
    true,
    false,
  ]);
});
