import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SymbolKind } from 'vscode-languageserver';
import { startServer } from './client.ts';

const directory = realpathSync(mkdtempSync(join(tmpdir(), 'ralc lsp-')));
const getUri = (name: string) => pathToFileURL(join(directory, name)).href;
let client;

beforeAll(async () => {
  writeFileSync(
    join(directory, 'lib.ral'),
    'let _secret = 1\n## Says hello.\nlet greet = { |name| "hi $name" }\n',
  );
  writeFileSync(join(directory, 'tool.mjs'), 'export const a = 1;');
  writeFileSync(join(directory, 'latin1.ral'), Uint8Array.of(0xe9));
  client = startServer();
  await client.initialize({
    capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } },
  });
});

afterAll(async () => {
  rmSync(directory, { recursive: true });
  expect(await client.stop()).toEqual([0, null]);
});

let documentCount = 0;

function openDocument(markedText: string, uri = getUri(`document-${documentCount++}.ral`)) {
  const document = client.openDocument(markedText, uri);
  onTestFinished(document.close);
  return document;
}

describe('diagnostics', () => {
  test('are updated after an edit', async () => {
    const document = openDocument('let xs = [1]\ncat $xs\n');
    const [error, ...others] = await document.waitForDiagnostics();
    expect([error.code, error.severity, document.getText(error.range), others]).toEqual([
      'T0057',
      1,
      '$xs',
      [],
    ]);
    document.replaceRange(error.range, 'notes');
    expect(await document.waitForDiagnostics(({ length }) => length === 0)).toEqual([]);
  });

  test('are updated after an edit of a large file', async () => {
    const document = openDocument(`${'echo "line !{upper a}"\n'.repeat(1000)}cat [1]`);
    const [error] = await document.waitForDiagnostics();
    expect(error).toMatchObject({ code: 'T0057', range: { start: { line: 1000 } } });
    document.replaceRange(error.range, 'notes');
    expect(await document.waitForDiagnostics(({ length }) => length === 0)).toEqual([]);
  });

  test('include type errors after an incomplete line', async () => {
    const diagnostics = await openDocument('let a = [1,\necho $a\ncat [1]\n').waitForDiagnostics();
    expect(diagnostics.map(({ code, range }) => [code, range.start.line])).toEqual([
      ['L0002', 0],
      ['T0057', 2],
    ]);
  });

  test('count UTF-16 units, past CRLF and a byte-order mark', async () => {
    const document = openDocument('\uFEFFecho $a\r\n\r\necho 😀 é $b\r\n');
    expect((await document.waitForDiagnostics()).map(({ range }) => document.getText(range))).toEqual([
      '$a',
      '$b',
    ]);
  });

  test("show a module's error on its path, from the editor's unsaved text", async () => {
    const module = openDocument('echo $nothing', getUri('unsaved.ral'));
    const document = openDocument('let m = use unsaved.ral');
    const [error] = await document.waitForDiagnostics();
    expect(document.getText(error.range)).toBe('unsaved.ral');
    const { uri, range } = error.relatedInformation[0].location;
    expect([uri, module.getText(range)]).toEqual([module.uri, '$nothing']);
    module.replaceRange(range, 'something');
    expect(await document.waitForDiagnostics(({ length }) => length === 0)).toEqual([]);
  });

  test('are reported with a module that is not UTF-8, and for a document with no file', async () => {
    expect(await openDocument('use latin1.ral; $x').waitForDiagnostics()).toMatchObject([
      { code: 'W0108' },
      { code: 'T0100' },
    ]);
    expect(await openDocument('$x', 'untitled:Untitled-1').waitForDiagnostics()).toMatchObject([
      { code: 'T0100' },
    ]);
  });
});

test.each([
  ['let xs = [a]\ncat $x‸s', 'let xs = [a]\ncat ...$xs'],
  ['let d = 1\r\nls 😀 $d/‸x\r\n', 'let d = 1\r\nls 😀 "$d/x"\r\n'],
  ['let name = 1; echo $nm‸ae', 'let name = 1; echo $name'],
])('a quick fix corrects %j', async (source, fixedSource) => {
  const document = openDocument(source);
  const diagnostics = await document.waitForDiagnostics();
  const [action] = await document.sendRequest('codeAction', {
    range: diagnostics[0].range,
    context: { diagnostics },
  });
  expect(document.applyEdits(action.edit.changes[document.uri])).toBe(fixedSource);
});

test.each([
  ["## The host.\nlet host = 'a'\necho $ho‸st", ['host: String', 'The host.']],
  ['let ‸yes = true', ['yes: Bool']],
  ['let f = { |s| upper $s‸ }', ['s: String']],
  ['let a = { b }\nlet b = { ‸a }', ['a: {']],
  ["let r = [db: [user: 'x']]\necho $r[db][us‸er]", ['$r[db][user]: String']],
  ['let m = use lib.ral\n$m[gr‸eet] x', ['greet: {', 'Says hello.']],
  ['up‸per x', ['String -> String']],
  ['ec‸ho x', ['`echo']],
  ['echo $AR‸GS', ['ARGS: [String]']],
  ['gu‸ard { a } { b }', ['guard { body } { cleanup }']],
])('hover on %j', async (source, texts) => {
  const { contents } = await openDocument(source).sendRequest('hover');
  for (const text of texts) expect(contents.value).toContain(text);
});

test('there is no hover or definition on plain text', async () => {
  const document = openDocument('git sta‸tus');
  expect([await document.sendRequest('hover'), await document.sendRequest('definition')]).toEqual([
    null,
    null,
  ]);
});

test.each([
  ['let x = 1\nlet x = 2\necho "$‸x"', 'here.ral', 1, 4],
  ['let a = { he‸lper }\nlet helper = {}', 'here.ral', 1, 4],
  ['case `a 1 [`a: { |v| $‸v }]', 'here.ral', 0, 18],
  ['let m = use lib.ral\n$m[gr‸eet] x', 'lib.ral', 2, 4],
  ['source lib.ral\ngr‸eet x', 'lib.ral', 2, 4],
  ['let [gr‸eet: g] = use lib.ral', 'lib.ral', 2, 4],
  ['use ./too‸l.mjs', 'tool.mjs', 0, 0],
  ['use li‸b.ral', 'lib.ral', 0, 0],
])('the definition of %j', async (source, name, line, character) => {
  const location = await openDocument(source, getUri('here.ral')).sendRequest('definition');
  expect(location).toMatchObject({ uri: getUri(name), range: { start: { line, character } } });
});

describe('completion', () => {
  const getCompletionLabels = async (source) =>
    (await openDocument(source).sendRequest('completion')).map(({ label }) => label);

  test.each([
    [
      'let a = 1\n!{ let gone = 1 }\nlet f = { |p| echo $‸ }\nlet g = {}\nlet later = 1',
      ['a', 'f', 'p', 'g', 'ENV', 'map'],
      ['gone', 'later', 'echo'],
    ],
    ['let a = 1\nlet b = $a‸', ['a'], ['b']],
    ['let f = {\n  let inner = 1\n  echo "$in‸\n}', ['inner'], []],
    ['source lib.ral\nlet x = gr‸', ['greet', 'echo', 'within', 'upper'], ['ENV', 'x']],
  ])('of names in %j', async (source, expectedLabels, excludedLabels) => {
    const labels = await getCompletionLabels(source);
    expect(expectedLabels.filter((name) => !labels.includes(name))).toEqual([]);
    expect(excludedLabels.filter((name) => labels.includes(name))).toEqual([]);
  });

  test.each([
    ['let r = [host: a, port: 1]\necho $r[‸', ['host', 'port']],
    ['let r = [db: [user: a]]\necho "$r[db][us‸]"', ['user']],
    ['let f = { |p| echo $p[name] $p[n‸ }', ['name']],
    ['let m = use lib.ral\n$m[‸', ['greet']],
    ['git sta‸', []],
  ])('of fields in %j', async (source, labels) =>
    expect((await getCompletionLabels(source)).sort()).toEqual(labels),
  );

  test('replaces the whole of a hyphenated word', async () => {
    const document = openDocument('let out-dir = 1\necho $out-‸');
    const item = (await document.sendRequest('completion')).find(({ label }) => label === 'out-dir');
    expect(document.applyEdits([item.textEdit])).toBe('let out-dir = 1\necho $out-dir');
  });
});

test('document symbols nest, with their kinds and types', async () => {
  const document = openDocument(
    'let m = use lib.ral\nlet f = { |n|\n  let twice = $[$n * 2]\n  $twice\n}\nlet [a, b] = [1, 2]\necho )',
  );
  const summarizeSymbol = ({ kind, detail, range, selectionRange, children = [] }) => [
    document.getText(selectionRange),
    kind,
    detail,
    [range.start.line, range.end.line],
    ...children.map(summarizeSymbol),
  ];
  expect((await document.sendRequest('documentSymbol')).map(summarizeSymbol)).toEqual([
    ['m', SymbolKind.Module, 'Map a', [0, 0]],
    ['f', SymbolKind.Function, '{Int -> Int}', [1, 4], ['twice', SymbolKind.Variable, 'Int', [2, 2]]],
    ['a', SymbolKind.Variable, 'Int', [5, 5]],
    ['b', SymbolKind.Variable, 'Int', [5, 5]],
  ]);
});

test.each([
  ['string-replace a ‸', 'string-replace (from: String) (to: String) (s: String) -> String', 1],
  ['let add = { |a b| $[$a + $b + 1] }\nadd ‸', 'add (a: Int) (b: Int) -> Int', 0],
  ['let add = { |a b| $[$a + $b + 1] }\nadd 1‸', 'add (a: Int) (b: Int) -> Int', 0],
  ['let add = { |a b| $[$a + $b + 1] }\necho "!{add 1 ‸}"', 'add (a: Int) (b: Int) -> Int', 1],
  ['let add = { |a b| $[$a + $b + 1] }\nlet inc = add 1\ninc ‸', 'inc (_1: Int) -> Int', 0],
  ['let f = { |[x: x] _| echo $x }\nf [x: ‸1] 2', 'f ([x: x]: [x: a, ...r]) (_2: b) -> bytes', 0],
  ['let m = use lib.ral\n$m[greet] ‸', '$m[greet] (name: a) -> String', 0],
  ['let r = [f: $upper]\n$r[f] ‸', '$r[f] (_1: String) -> String', 0],
  ['length !{upper ‸}', 'upper (s: String) -> String', 0],
])('signature help at %j', async (source, label, activeParameter) => {
  const help = await openDocument(source).sendRequest('signatureHelp');
  expect(help).toMatchObject({ signatures: [{ label }], activeParameter });
  expect(label).toContain(help.signatures[0].parameters[activeParameter].label);
});

test.each(['git add ‸', 'for [1] { |x| ‸ }', 'upper a ‸', 'upper a\n‸', 'upper a # note ‸'])(
  'there is no signature help at %j',
  async (source) => expect(await openDocument(source).sendRequest('signatureHelp')).toBeNull(),
);

describe('inlay hints', () => {
  /** Returns `source` with the hints for the lines from `firstLine` to `lastLine` inserted. */
  async function insertHints(source, firstLine = 0, lastLine = 99) {
    const document = openDocument(source);
    const range = { start: { line: firstLine, character: 0 }, end: { line: lastLine, character: 999 } };
    const hints = await document.sendRequest('inlayHint', { range });
    return document.applyEdits(
      hints.map(({ position, label }) => ({
        range: { start: position, end: position },
        newText: `«${label}»`,
      })),
    );
  }

  test.each([
    'let tag«: String» = «stdout of»git describe',
    'echo "😀 «stdout of»!{date}" !{upper a}',
    'let f«: {Int -> Int}» = { |n| let m«: Int» = $[$n + 1]; $m }',
    'let [a«: Int», ...rest«: [Int]»] = [1, 2]',
    'let n = 1; let s = "$n"; let t: [Int] = []; let m = use lib.ral; let data = from-json',
    'let f: {Int -> Int} = { |n| $n }',
    'let r«: [first-long-key: Int, second-long-key: Int, third-long-key:…» = [first-long-key: 1, second-long-key: 2, third-long-key: 3]',
  ])('%s', async (expected) => expect(await insertHints(expected.replace(/«.*?»/g, ''))).toBe(expected));

  test('are limited to the requested range', async () =>
    expect(await insertHints('let a = [1]\nlet b = [1]\nlet c = [1]', 1, 1)).toBe(
      'let a = [1]\nlet b«: [Int]» = [1]\nlet c = [1]',
    ));
});

test.each([
  ['let  a = [1,2]\necho   😀 007', 'let a = [1, 2]\necho 😀 007\n'],
  ['\uFEFFecho   a\r\necho b\r\n', '\uFEFFecho a\r\necho b\r\n'],
  ['echo a\n', undefined],
  ['echo   a\necho )', undefined],
])('formatting %j gives %j', async (source, expected) => {
  const document = openDocument(source);
  const edits = await document.sendRequest('formatting', { options: { tabSize: 8, insertSpaces: false } });
  expect(edits.length === 0 ? undefined : document.applyEdits(edits)).toBe(expected);
});
