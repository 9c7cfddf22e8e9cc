import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findServerPath } from '../../../compiler/editors/vscode/server-path.ts';
import { createScratchDirectory, executeProcess, RALC, ROOT } from '../../support/processes.ts';
import { createVsCodeApi } from './vscode-api.ts';

const EXTENSION = join(ROOT, 'compiler/editors/vscode');
const LOCAL_SERVER = 'node_modules/.bin/ralc';

/** Creates a directory in which each of `paths` runs ralc, and appends a line to `starts`. */
function createServers(...paths: string[]) {
  const script = `#!/bin/sh\necho "$@" >> starts\nexec '${process.execPath}' '${RALC}' "$@"\n`;
  const directory = createScratchDirectory(Object.fromEntries(paths.map((path) => [path, script])));
  for (const path of paths) chmodSync(join(directory, path), 0o755);
  return directory;
}

test("the server is the configured one, else the workspace's, else that on the PATH", () => {
  const directory = createServers(`app/${LOCAL_SERVER}`, 'app/tools/ralc', 'bin/ralc');
  const [app, bin] = [join(directory, 'app'), join(directory, 'bin')];
  expect(findServerPath('tools/ralc', [app], bin)).toBe(join(app, 'tools/ralc'));
  expect(findServerPath('tools', [app], bin)).toBeUndefined();
  expect(findServerPath('', [directory, app], bin)).toBe(join(app, LOCAL_SERVER));
  expect(findServerPath('', [], `${directory}:${bin}`)).toBe(join(bin, 'ralc'));
  expect(findServerPath('', [directory], '')).toBeUndefined();
});

// .ci/run installs the extension's dependencies.
describe.skipIf(!existsSync(join(EXTENSION, 'node_modules')))('the .vsix', () => {
  let entries, manifest;
  const readEntry = (path) => strFromU8(entries[posix.join('extension', path)]);

  beforeAll(async () => {
    const directory = mkdtempSync(join(tmpdir(), 'ralc-vsix-'));
    const archivePath = join(directory, 'ral.vsix');
    // `--ignore-scripts` skips the installation in `prepackage`.
    const args = ['run', 'package', '--ignore-scripts', '--', '--out', archivePath];
    const { status, stderr } = await executeProcess('npm', args, { cwd: EXTENSION, timeout: 240_000 });
    expect(status, stderr).toBe(0);
    entries = unzipSync(readFileSync(archivePath));
    manifest = JSON.parse(readEntry('package.json'));
    return () => rmSync(directory, { recursive: true });
  });

  /** Evaluates the packaged client against a substitute for VS Code. */
  function loadExtension(options) {
    const vscode = createVsCodeApi(join(EXTENSION, 'node_modules/@types/vscode/index.d.ts'), options);
    const requireModule = (name) => (name === 'vscode' ? vscode.api : createRequire(import.meta.url)(name));
    const module = { exports: {} };
    compileFunction(readEntry(manifest.main), ['require', 'module'])(requireModule, module);
    onTestFinished(() => module.exports.deactivate());
    return { ...vscode, activate: () => module.exports.activate({ subscriptions: [] }) };
  }

  test('contains the files that its manifest names, and no sources', () => {
    expect(Object.keys(entries).sort()).toEqual([
      '[Content_Types].xml',
      'extension.vsixmanifest',
      'extension/LICENSE.txt',
      'extension/dist/extension.cjs',
      'extension/language-configuration.json',
      'extension/package.json',
      'extension/ral.tmLanguage.json',
      'extension/readme.md',
    ]);
    const { grammars, languages } = manifest.contributes;
    expect(JSON.parse(readEntry(grammars[0].path)).scopeName).toBe(grammars[0].scopeName);
    expect('#!/usr/bin/env ralc').toMatch(new RegExp(languages[0].firstLine));
    const { wordPattern, indentationRules } = JSON.parse(readEntry(languages[0].configuration));
    expect('"$out-dir-$os"'.match(new RegExp(wordPattern, 'g'))).toEqual(['out-dir', 'os']);
    const lines = ['let f = { |a b|', 'let xs = [', 'if $a {', 'let f = { |a| $a }', '# {'];
    expect(lines.filter((line) => new RegExp(indentationRules.increaseIndentPattern).test(line))).toEqual(
      lines.slice(0, 3),
    );
  });

  test("starts and restarts the workspace's ralc, and shows its diagnostics", async () => {
    const directory = createServers(LOCAL_SERVER);
    const extension = loadExtension({ directory, text: 'cat [1]' });
    for (const startServer of [extension.activate, () => extension.commands.get('ral.restartServer')()]) {
      const diagnostics = extension.waitForDiagnostics();
      await startServer();
      expect(extension.errorMessages).toEqual([]);
      expect((await diagnostics).map(({ code }) => code)).toEqual(['T0057']);
    }
    expect(readFileSync(join(directory, 'starts'), 'utf8')).toBe('lsp\nlsp\n');
  });

  test.each([
    [{ isTrusted: false }, []],
    [{ serverPath: 'missing' }, ["ral.serverPath is 'missing', which is not an executable file."]],
  ])('starts no server with %j', async (options, expectedMessages) => {
    const directory = createServers(LOCAL_SERVER);
    const { activate, errorMessages } = loadExtension({ directory, text: '', ...options });
    await activate();
    expect([errorMessages, existsSync(join(directory, 'starts'))]).toEqual([expectedMessages, false]);
  });
});
