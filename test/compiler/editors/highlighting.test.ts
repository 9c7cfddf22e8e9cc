import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { ROOT } from '../../support/processes.ts';

let grammar;

beforeAll(async () => {
  await oniguruma.loadWASM(
    readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')),
  );
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () =>
      JSON.parse(readFileSync(join(ROOT, 'compiler/editors/vscode/ral.tmLanguage.json'), 'utf8')),
  });
  grammar = await registry.loadGrammar('source.ral');
});

// Each row is a line, a text in it, and the innermost scope at the start of that text.
test.each([
  ['echo a # note', '# note', 'comment.line.number-sign'],
  ['## Doc', '## Doc', 'comment.line.documentation'],
  ['npm i github:acme/cli#part', '#part', 'source'],
  ["echo #'it's'# after", "s'#", 'string.quoted.single'],
  ["echo #'it's'# after", 'after', 'source'],
  ['let greet = { |name| $name }', 'let', 'storage.type'],
  ['let greet = { |name| $name }', 'greet', 'entity.name.function'],
  ['let greet = { |name| $name }', 'name|', 'variable.parameter'],
  ['f { a | b }', 'b', 'source'],
  ['  if $a { b } else { c }', 'if', 'keyword.control'],
  ['  if $a { b } else { c }', 'else', 'keyword.control'],
  ['let x = try { a } $h', 'try', 'keyword.control'],
  ['f { |x| return $x }', 'return', 'keyword.control'],
  ['echo if', 'if', 'source'],
  ['echo "$a-$b[k] \\n"', '$b', 'variable.other'],
  ['echo "$a-$b[k] \\n"', '-', 'string.quoted.double'],
  ['echo "$a-$b[k] \\n"', '\\n', 'constant.character.escape'],
  ['echo "x !{f "y" }z"', 'z', 'string.quoted.double'],
  ['echo $[1 + 2.5]', '+', 'keyword.operator.expression'],
  ['f [port: 80, t: `ok]', 'port', 'variable.other.property'],
  ['f [port: 80, t: `ok]', '80', 'constant.numeric'],
  ['f [port: 80, t: `ok]', '`ok', 'entity.name.tag'],
  ['f v1 1.2.3', '1.2', 'source'],
  ['f 2>&1', '2>&1', 'keyword.operator.redirect'],
  ['tar -czf a.tgz \\', '\\', 'punctuation.separator.continuation'],
  ["echo $[$a == 'x + y']", '+', 'string.quoted.single'],
  ['let f: {Int -> bytes} = { |n| echo $n }', 'f', 'entity.name.function'],
  ['let f: {Int -> bytes} = { |n| echo $n }', '->', 'keyword.operator.type'],
  ['let f: {Int -> bytes} = { |n| echo $n }', 'bytes', 'support.type'],
  ['let f: {Int -> bytes} = { |n| echo $n }', 'n|', 'variable.parameter'],
  ['let [a, b]: [Int] = echo String', 'Int', 'support.type'],
  ['let [a, b]: [Int] = echo String', 'String', 'source'],
  ['let v: <`ok {a -> a} | ...r> = f', 'r>', 'entity.name.type.parameter'],
  ['let v: <`ok {a -> a} | ...r> = f', '`ok', 'entity.name.tag'],
  ["let c: [jobs: Int = 4, stage: 'a' | 'b'] = f", '4', 'constant.numeric'],
  ["let c: [jobs: Int = 4, stage: 'a' | 'b'] = f", 'stage', 'variable.other.property'],
  ["let c: [jobs: Int = 4, stage: 'a' | 'b'] = f", "'b'", 'string.quoted.single'],
])('in %j, %j is %s', (line, text, scope) => {
  const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
  const token = tokens.find(({ endIndex }) => endIndex > line.indexOf(text));
  expect([token.scopes.at(-1), ruleStack.depth]).toEqual([`${scope}.ral`, 1]);
});

test('an annotation may span lines', () => {
  let ruleStack = textmate.INITIAL;
  const lastScopes = ['let c: [', '  ## Doc', '  name: String', '] = if'].map((line) => {
    const result = grammar.tokenizeLine(line, ruleStack);
    ruleStack = result.ruleStack;
    return result.tokens.at(-1).scopes.at(-1);
  });
  expect(lastScopes.slice(1)).toEqual([
    'comment.line.documentation.ral',
    'support.type.ral',
    'keyword.control.ral',
  ]);
  expect(ruleStack.depth).toBe(1);
});
