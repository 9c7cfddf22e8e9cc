import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createScratchDirectory, runRalc } from '../../support/processes.ts';
import { CURSOR, startServer } from './client.ts';

type Files = Record<string, string>;

let client;

beforeAll(async () => {
  client = startServer();
  await client.initialize({ capabilities: { workspace: { workspaceFolders: true } } });
});

afterAll(() => client.stop());

const mapTexts = (files: Files, mapText): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, mapText(text, name)]));

/** Writes the files, makes `root` a workspace folder, and opens only the file that has the cursor. */
function openWorkspace(source: Files | string, root = '.') {
  const markedFiles = typeof source === 'string' ? { 'main.ral': source } : source;
  const files = mapTexts(markedFiles, (text) => text.replace(CURSOR, ''));
  const directory = createScratchDirectory(files);
  const getUri = (name) => pathToFileURL(join(directory, name)).href;
  const folders = [{ uri: getUri(root), name: 'root' }];
  const changeFolders = (added, removed) =>
    client.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event: { added, removed } });
  changeFolders(folders, []);
  const [name, markedText] = Object.entries(markedFiles).find(([, text]) => text.includes(CURSOR));
  const document = client.openDocument(markedText, getUri(name));
  onTestFinished(() => Promise.all([document.close(), changeFolders([], folders)]));
  const renameTo = async (newName) => {
    const { changes } = await document.sendRequest('rename', { newName });
    expect(Object.keys(files).map(getUri)).toEqual(expect.arrayContaining(Object.keys(changes)));
    return mapTexts(files, (text, name) =>
      TextDocument.applyEdits(TextDocument.create('', 'ral', 0, text), changes[getUri(name)] ?? []),
    );
  };
  return { directory, document, getUri, renameTo };
}

describe('rename edits each `@`, and no other `old`', () => {
  test.each<[string, Files]>([
    [
      'variables and interpolations',
      { 'main.ral': 'let ‸@ = [a]; echo old $@ "$@[0] $(@)-old $@- !{str $@}" \'$old\'' },
    ],
    ['heads, forces and expressions', { 'main.ral': 'let @ = { 1 }; echo !$@ $[!{‸@} + 1]; ^old' }],
    ['a cursor on the `$`', { 'main.ral': 'let @ = 1; echo ‸$(@)' }],
    ['a cursor after the name', { 'main.ral': 'let @ = 1; echo $@‸' }],
    ['one of two bindings', { 'main.ral': 'let old = 1; let f = { |@| $‸@ }; echo $old' }],
    ['a forward reference', { 'main.ral': 'let f = { @ }\nlet ‸@ = { f }' }],
    ['a pattern, without its key', { 'main.ral': 'let [old: ‸@] = [old: 1]; echo [old: $@] [$@: 1]' }],
    ['a rest pattern and a default', { 'main.ral': 'let [_, ...‸@] = [1]; let [a: a = $@] = [:]' }],
    ['a field of from-args', { 'main.ral': 'let [old: ‸@]: [old: Int] = from-args; echo $@' }],
    ['a default in an annotation', { 'main.ral': 'let ‸@ = 1; let c: [old: Int = $@] = from-env' }],
    ['case arms', { 'main.ral': 'let ‸@ = { |x| $x }; case `old 1 [`old: $@, `b: { |old| $old }]' }],
    ['redirects and workers', { 'main.ral': 'let ‸@ = return a; let w = cat < $@ > "$@.txt" &' }],
    ['CRLF, a BOM and surrogates', { 'main.ral': '\uFEFFlet ‸@ = 1\r\necho 😀 $@\r\n' }],
    [
      'members in files that are not open',
      {
        'lib/m.ral': 'let ‸@ = 1\r\nlet b = $@',
        'index.ral': `let m = use lib/m.ral; let n = $m; echo $m[@] "$n['@']" $m["@"] [old: 1][old]`,
        'pattern.ral': "let [b: b, # old\n  '@': old] = use lib/m.ral; echo $old",
        'inline.ral': 'echo !{use lib/m.ral}[@]',
        '.ci/deploy': '#!/usr/bin/env ralc\nlet m = use ../lib/m.ral; echo $m[@]',
        'unrelated.ral': 'let old = 1; let broken = [',
      },
    ],
    ['a member, from its key', { 'm.ral': 'let @ = 1', 'main.ral': 'let [‸@: old] = use m.ral; echo $old' }],
    [
      'a binding of a member, without the member',
      { 'm.ral': 'let old = 1', 'main.ral': 'let [old: ‸@] = use m.ral' },
    ],
    [
      'only the last binding as a member',
      { 'm.ral': 'let old = 1; let @ = $old', 'a.ral': 'echo !{use m.ral}[‸@]' },
    ],
    [
      'a member of a nested module',
      {
        'inner.ral': 'let ‸@ = 1',
        'outer.ral': 'let inner = use inner.ral',
        'main.ral': 'let m = use outer.ral; let [inner: [@: x]] = $m; echo $m[inner][@]',
      },
    ],
    [
      'a sourced binding, which a module exports',
      { 's.ral': 'let ‸@ = {}', 'm.ral': 'source s.ral; @', 'main.ral': 'let m = use m.ral; !$m[@]' },
    ],
    [
      'the binding of each caller of a sourced file',
      { 's.ral': 'echo $‸@', 'a.ral': 'let @ = 1; source s.ral', 'b.ral': '!{ let @ = 2; source s.ral }' },
    ],
    [
      'a function that a sourced file calls',
      { 's.ral': '@ a', 'main.ral': 'let ‸@ = { |x| }; source s.ral' },
    ],
    ['a binding after a dynamic source', { 'main.ral': 'source $ARGS[0]; let ‸@ = 1; echo $@' }],
    [
      'a cycle of modules',
      { 'a.ral': 'let b = use b.ral; let ‸@ = $b[y]', 'b.ral': 'let y = !{use a.ral}[@]' },
    ],
    [
      'an export that its importer does not use',
      { 'm.ral': 'let ‸@ = 1', 'a.ts': "import { b } from './m.ral'" },
    ],
  ])('%s', async (_title, files) => {
    const { renameTo } = openWorkspace(mapTexts(files, (text) => text.replaceAll('@', 'old')));
    expect(await renameTo('new-name')).toEqual(
      mapTexts(files, (text) => text.replace(CURSOR, '').replaceAll('@', 'new-name')),
    );
  });
});

test.each<[Files | string, string, string]>([
  ['let ‸a = 1', '1x', 'a name starts with a letter'],
  ['let ‸a = 1', '', 'a name starts with a letter'],
  ['let ‸a = 1', 'b; rm x', 'a name starts with a letter'],
  ['let ‸a = 1', 'try', 'reserved word'],
  ['let ‸a = 1', '_', 'binds no name'],
  ['let ‸a = 1', 'b-', 'trailing `-`'],
  ['let b = 1\nlet f = { |‸a| $b }', 'b', 'would shadow the binding at main.ral:1'],
  ['let ‸a = 1\nlet f = { |b| $a }', 'b', 'would be shadowed by the binding at main.ral:2'],
  ['let b = 1\nlet ‸a = 2', 'b', 'would shadow the binding at main.ral:1'],
  ['let [‸a, b] = [1, 2]', 'b', 'binds `b` twice'],
  [
    'let ‸a = { |x| }\ngit status',
    'git',
    '`git` at main.ral:2 would refer to the binding at main.ral:1 instead of a command',
  ],
  ['let ‸a = { git status }', 'git', 'instead of a command'],
  ['let f = { make }\nlet ‸a = {}', 'make', 'instead of a command'],
  ['let ‸a = {}; echo hi', 'echo', 'instead of a command'],
  ['let ‸a = 1; upper x', 'upper', 'instead of the library function `upper`'],
  ['let ‸a = 1; echo $ENV', 'ENV', 'instead of the predefined variable `ENV`'],
  ['let ‸a = 1; echo $b', 'b', 'instead of no binding'],
  ['let ‸a = 1; explain a', 'b', 'the library function `explain`'],
  [{ 's.ral': 'let ‸a = {}', 'main.ral': 'source s.ral; make' }, 'make', 'instead of a command'],
  [
    { 's.ral': 'let ‸a = 1', 'main.ral': 'let b = 2; source s.ral' },
    'b',
    'already has a top-level binding `b`',
  ],
  [
    { 's.ral': 'let f = { |‸a| $b }', 'main.ral': 'let b = 2; source s.ral' },
    'b',
    'would refer to the binding',
  ],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'echo !{use m.ral}[a]' }, '_a', 'would refer to no binding'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let [b: b = 2] = use m.ral' }, 'b', 'instead of no binding'],
  [{ 'm.ral': 'let ‸_a = 1', 'main.ral': 'keys !{use m.ral}' }, 'a', 'the whole map of m.ral is used'],
  [
    { 'm.ral': 'let ‸a = 1; let a = 2', 'main.ral': 'keys !{use m.ral}' },
    'b',
    'the whole map of m.ral is used',
  ],
  [{ 's.ral': 'let ‸a = {}; let a = 2', 'main.ral': 'source s.ral; make' }, 'make', 'instead of a command'],
  [{ 's.ral': 'let ‸a = {}', 'main.ral': 'source $ARGS[0]; make' }, 'make', 'loaded at run time'],
  [{ 's.ral': 'a', 'x.ral': 'let ‸a = {}; source s.ral', 'y.ral': 'source s.ral' }, 'b', '`a` at s.ral:1'],
])('renaming in %j to %j is rejected', async (files, newName, reason) => {
  await expect(openWorkspace(files).renameTo(newName)).rejects.toMatchObject({
    code: -32803,
    message: expect.stringContaining(reason),
  });
});

test.each<[Files | string, string]>([
  ['gi‸t status', 'only a name that a `let`'],
  ['up‸per x', 'only a name that a `let`'],
  ['let c: [po‸rt: Int] = from-env; echo $c[port]', 'only a name that a `let`'],
  ['let c: [port: Int] = from-args; echo $c[po‸rt]', 'only a name that a `let`'],
  ['let ‸a = 1\necho $a )', 'the syntax error at main.ral:2'],
  ['let ‸a = 1\nsource $ARGS[0]', 'the `source` at main.ral:2'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let m = use m.ral\nkeys $m' }, 'used at main.ral:2'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let m = use m.ral; echo $m[$ARGS[0]]' }, 'the whole map'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let f = { use m.ral }; echo !{f}[a]' }, 'the whole map'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let m: [a: Int] = use m.ral' }, 'the whole map'],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let m = use m.ral; source $ARGS[0]' }, 'the whole map'],
  [
    { 'm.ral': 'let ‸a = 1', 'n.ral': 'let m = use m.ral', 'main.ral': 'to-json !{use n.ral}' },
    'the whole map',
  ],
  [{ 'm.ral': 'let ‸a = 1', 'main.ral': 'let m = use $ARGS[0]; echo $m[a]' }, 'loaded at run time'],
  [{ 'm.ral': 'let ‸a = {}', 'main.ral': 'source $ARGS[0]; a' }, 'loaded at run time'],
  [{ 'm.ral': 'let ‸dry-run = 1', 'src/a.ts': "import { dryRun } from '../m.ral'" }, 'uses `dryRun`'],
  [
    { 'node_modules/p/m.ral': 'let a = 1', 'a.ral': 'echo !{use node_modules/p/m.ral}[‸a]' },
    'installed package',
  ],
  [
    {
      'node_modules/p/package.json': '{ "name": "p" }',
      'node_modules/p/m.ral': 'let a = 1',
      'a.ral': "echo !{use 'p/m.ral'}[‸a]",
    },
    'installed package',
  ],
  [{ 'libs/m.ral': 'let ‸a = 1', 'main.ral': 'echo !{use m.ral}[a]' }, 'loaded at run time'],
  [{ 'node_modules/p/m.ral': 'let ‸a = 1' }, 'installed package'],
])('prepareRename and rename reject %j', async (files, reason) => {
  const { document, renameTo } = openWorkspace(files);
  await expect(document.sendRequest('prepareRename')).rejects.toThrow(reason);
  await expect(renameTo('other')).rejects.toThrow(reason);
});

test('a module outside the workspace is not edited', async () => {
  const files = { 'shared/m.ral': 'let a = 1', 'app/main.ral': 'echo !{use ../shared/m.ral}[‸a]' };
  await expect(openWorkspace(files, 'app').renameTo('b')).rejects.toThrow('outside the workspace');
});

test('prepareRename selects the name without its `$` or quotes', async () => {
  const { document } = openWorkspace('let out-dir = 1; echo "$(out‸-dir)"');
  expect(document.getText(await document.sendRequest('prepareRename'))).toBe('out-dir');
});

test('a file that is loaded through a symbolic link is edited once', async () => {
  const { directory, renameTo } = openWorkspace({
    'm.ral': 'let a = 1',
    'main.ral': 'echo !{use link.ral}[‸a]',
  });
  symlinkSync('m.ral', join(directory, 'link.ral'));
  expect(await renameTo('b')).toEqual({ 'm.ral': 'let b = 1', 'main.ral': 'echo !{use link.ral}[b]' });
});

test('a renamed program has the same output', async () => {
  const { directory, renameTo } = openWorkspace({
    'm.ral': 'let [port: ‸port]: [port: Int = 22] = from-args; let url = "host:$port"',
    'main.ral': 'let m = use m.ral; echo $m[port] $m[url]',
  });
  for (const [name, text] of Object.entries(await renameTo('number')))
    writeFileSync(join(directory, name), text);
  expect(readFileSync(join(directory, 'main.ral'), 'utf8')).toContain('$m[number]');
  expect(await runRalc(['run', 'main.ral', '--port', '80'], { cwd: directory })).toMatchObject({
    stdout: '80 host:80\n',
    status: 0,
  });
});

test("references include closed files and an open file's unsaved text", async () => {
  const { directory, document, getUri } = openWorkspace({
    'm.ral': 'let ‸a = 1\necho $a',
    'closed.ral': 'let m = use m.ral\nkeys $m\necho $m[a]',
    'open.ral': 'echo !{use m.ral}[a]',
    'node_modules/p/index.ral': 'echo !{use ../../m.ral}[a]',
  });
  onTestFinished(client.openDocument('\n\n\nsource m.ral; echo $a', getUri('open.ral')).close);
  const listReferences = async (includeDeclaration) =>
    (await document.sendRequest('references', { context: { includeDeclaration } })).map(
      ({ uri, range: { start } }) =>
        `${relative(directory, fileURLToPath(uri))}:${start.line}:${start.character}`,
    );
  expect(await listReferences(true)).toEqual(['closed.ral:2:8', 'm.ral:0:4', 'm.ral:1:6', 'open.ral:3:20']);
  expect(await listReferences(false)).toEqual(['closed.ral:2:8', 'm.ral:1:6', 'open.ral:3:20']);
});
