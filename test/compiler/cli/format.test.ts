import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { format } from '../../../compiler/driver/index.ts';
import { createScratchDirectory, executeProcess, isInstalled, runRalc } from '../../support/processes.ts';

const UNFORMATTED = 'echo   a\n';
const FORMATTED = 'echo a\n';

const readText = (directory: string, path: string) => readFileSync(join(directory, path), 'utf8');

test('a directory is searched for .ral files, except in node_modules, hidden directories and links', async () => {
  const skipped = ['node_modules/a.ral', '.git/a.ral', 'notes.txt'];
  const cwd = createScratchDirectory({
    ...Object.fromEntries(['a.ral', 'lib/b.ral', ...skipped].map((path) => [path, UNFORMATTED])),
    'formatted.ral': FORMATTED,
  });
  symlinkSync('.', join(cwd, 'cycle'));
  symlinkSync('notes.txt', join(cwd, 'link.ral'));
  const { ino } = statSync(join(cwd, 'formatted.ral'));

  expect(await runRalc(['fmt', '--check', '.'], { cwd })).toMatchObject({
    status: 1,
    stdout: 'a.ral\nlib/b.ral\n',
  });
  expect(readText(cwd, 'a.ral')).toBe(UNFORMATTED);
  expect(await runRalc(['fmt'], { cwd })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(readText(cwd, 'lib/b.ral')).toBe(FORMATTED);
  for (const path of skipped) expect(readText(cwd, path)).toBe(UNFORMATTED);
  expect(statSync(join(cwd, 'formatted.ral')).ino).toBe(ino);
  expect(await runRalc(['fmt', '--check'], { cwd })).toMatchObject({ status: 0, stdout: '' });
});

test('a file is replaced by a rename, through a link, with its mode, byte-order mark and line endings', async () => {
  const cwd = createScratchDirectory({ script: '\uFEFFecho   a\r\n' });
  chmodSync(join(cwd, 'script'), 0o762);
  symlinkSync('script', join(cwd, 'link'));
  const { ino } = statSync(join(cwd, 'script'));

  expect((await runRalc(['fmt', 'link'], { cwd })).status).toBe(0);
  expect(readText(cwd, 'script')).toBe('\uFEFFecho a\r\n');
  expect(lstatSync(join(cwd, 'link')).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, 'script')).mode & 0o777).toBe(0o762);
  expect(statSync(join(cwd, 'script')).ino).not.toBe(ino);
  expect(readdirSync(cwd).sort()).toEqual(['link', 'script']);
});

test.each([
  ['#!/usr/bin/env ralc', true],
  ['#!/usr/bin/env -S ralc run', true],
  ['#!/usr/local/bin/ral\r', true],
  ['#!ralc', true],
  ['#!/bin/sh', false],
  ['#!/opt/ral/bin/python', false],
  ['#!/opt/ralc-tools/sh', false],
  ['#!/bin/sh\n# ralc', false],
  ['# ralc', false],
])('a file without an extension that starts with %j is found in a directory: %j', async (start, isFound) => {
  const cwd = createScratchDirectory({ 'bin/deploy': `${start}\n${UNFORMATTED}` });
  expect((await runRalc(['fmt', '--check'], { cwd })).stdout).toBe(isFound ? 'bin/deploy\n' : '');
});

test('the other hard links of a file get its new content', async () => {
  const cwd = createScratchDirectory({ 'a.ral': UNFORMATTED });
  linkSync(join(cwd, 'a.ral'), join(cwd, 'link.txt'));

  expect(await runRalc(['fmt', 'a.ral'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  expect(readText(cwd, 'link.txt')).toBe(FORMATTED);
});

test.skipIf(!isInstalled('setfacl')).each(['libc', 'portable'])(
  'a file keeps its ACL on the %s back end',
  async (backend) => {
    const cwd = createScratchDirectory({ 'a.ral': UNFORMATTED });
    await executeProcess('setfacl', ['-m', 'u:1234:rw', 'a.ral'], { cwd });

    expect((await runRalc(['fmt'], { cwd, env: { RALC_BACKEND: backend } })).status).toBe(0);
    expect(readText(cwd, 'a.ral')).toBe(FORMATTED);
    expect((await executeProcess('getfacl', ['-n', 'a.ral'], { cwd })).stdout).toContain('user:1234:rw-');
  },
);

test('invalid files are reported and unchanged, and the others are formatted', async () => {
  const latin1 = Buffer.from('echo   é\n', 'latin1');
  const cwd = createScratchDirectory({ 'a.ral': 'f   {\n', 'b.ral': latin1, 'c.ral': UNFORMATTED });

  const { status, stderr } = await runRalc(['fmt', 'missing.ral', '.'], { cwd });
  expect(status).toBe(2);
  expect(stderr).toContain("cannot read 'missing.ral'");
  expect(stderr).toContain('a.ral:1:5');
  expect(stderr).toContain("cannot read 'b.ral': line 1 is not valid UTF-8");
  expect(readText(cwd, 'a.ral')).toBe('f   {\n');
  expect(readFileSync(join(cwd, 'b.ral'))).toEqual(latin1);
  expect(readText(cwd, 'c.ral')).toBe(FORMATTED);
});

test.each([
  [['-'], UNFORMATTED, FORMATTED, 0],
  [['-'], 'f {', '', 2],
  [['--check', '-'], UNFORMATTED, '<stdin>\n', 1],
  [['--check', '-'], FORMATTED, '', 0],
])('fmt %j with the input %j', async (args, input, stdout, status) => {
  expect(await runRalc(['fmt', ...args], { input })).toMatchObject({ stdout, status });
});

test('the API formats text, and rejects other values', () => {
  expect(format(UNFORMATTED)).toEqual({ output: FORMATTED, diagnostics: [] });
  expect(format('f {', 'a.ral').diagnostics[0].span.file.path).toBe('a.ral');
  expect(() => format(Buffer.from(FORMATTED))).toThrow('must be strings');
});
