import { expect, test } from 'vitest';
import { runRalc } from '../../support/processes.ts';
import { checkSource, getDiagnosticCodes, testAccepted } from './support.ts';

const NAMES = `args home user raise nth maximum minimum first-where repeat from-words ral-quote posix-quote
  posix-split extension abbreviate-home from-json-at ints-to-bytes gather both first-of first-settled workers
  commands succeeded`.split(/\s+/);

test.each(NAMES)('`%s` is a warning, unless it is a program, a binding or a handler', (name) => {
  const { diagnostics } = checkSource(name);
  expect(diagnostics).toMatchObject([{ code: 'W0112', message: expect.stringContaining('later edition') }]);
  expect(checkSource(`echo $${name}`).diagnostics[0].note).toContain('later edition');
  for (const source of [
    `^${name}`,
    `let ${name} = { echo a }; ${name}`,
    `let run = { ${name} }; within [handlers: [${name}: { |_| echo a }]] { run }`,
    `alias ${name} { |_| echo a }; ${name}`,
  ])
    expect(getDiagnosticCodes(source), source).toBe('');
});

test.each([
  ['return ()', 'P0001', '`unit`'],
  ['let x = ()', 'P0001', '`unit`'],
  ['echo $[1 == ()]', 'P0001', 'equal $x unit'],
  ['let m = [:, a: 1]', 'P0001', '[key: value]'],
  ['let m = [:, ...$ENV]', 'T0010', 'union'],
  ['guard { a } { |r| b } { |r ending| c }', 'P0001', 'let resource'],
  ['a ?\n  b', 'P0001', 'same line'],
  ['if true { a } > f', 'P0001', '!{ if … } > file'],
  ['case $x [`a: $f] > f', 'P0001', '!{ case … } > file'],
  ['echo "\\~"', 'P0001', 'write `~`'],
  ["await !{spawn 'title' { a }}", 'T0010', 'spawn { … }'],
  ['grant [net: `offline] { a }', 'T0010', 'net: false'],
  ['grant [exec: [allow: [`name git]]] { a }', 'W0112', 'git: allow'],
  ['grant [fs: [read: [`cwd]]] { a }', 'W0112', "'cwd:'"],
  ['try { a } { |error| echo $error[site] }', 'T0021', '`line` and `col`'],
  ['try { a } { |[frame: name]| echo $name }', 'T0021', '`cmd`'],
  ['echo !{audit { a }}[outcome]', 'T0020', '`status`'],
  ['let [trail: trail] = audit { a }', 'T0020', '`children`'],
  ['echo !{option-or 1 `some 2}', 'T0020', '`just'],
  ['case !{find-command a} [`some: { |_| a }, `none: { |_| b }]', 'T0030', '`just'],
  ['echo !{env}[HOME]', 'T0061', '$ENV'],
  ['let [HOME: home] = env', 'T0010', '$ENV'],
  ['let count = nproc; echo $[1 + $count]', 'T0010', '$NPROC'],
  ['let [target] = args', 'T0010', '$ARGS'],
  ['echo ...!{args}', 'T0010', '$ARGS'],
])('%j names the edition and the replacement', (source, code, replacement) => {
  const [diagnostic] = checkSource(source).diagnostics;
  expect(diagnostic.code).toBe(code);
  expect(`${diagnostic.message} ${diagnostic.note}`).toContain('later edition');
  expect(diagnostic.hint).toContain(replacement);
});

test('a list argument of a later name gets the replacement, and no advice to spread it', () => {
  const error = checkSource('maximum [1, 2]').diagnostics.find(({ code }) => code === 'T0057');
  expect(error).toMatchObject({ hint: 'write `reduce $max $items`', fix: undefined });
});

testAccepted([
  'let separators = [:, a]',
  'env; nproc',
  'case `some 1 [`some: { |n| echo $n }, `none: { |_| echo none }]',
  'let page = [site: a, outcome: b]; echo $page[site] $page[outcome]',
]);

test('a missing field of an unrelated record does not name the edition', () => {
  expect(checkSource('let page = [a: 1]; echo $page[site]').diagnostics[0].note).toBe('it has `a`');
});

test('the code in the hints computes what the names do', async () => {
  const getHintCode = (name: string) => /`([^`]+)`/.exec(checkSource(name).diagnostics[0].hint)[1];
  const names = ['maximum', 'minimum', 'repeat', 'abbreviate-home', 'from-words'];
  const source = [
    "let items = [2, 3, 1]; let text = 'ab'; let count = 2; let path = '/home/a.b/notes'",
    ...names.map((name) => `echo !{${getHintCode(name)}}`),
    'let report = audit { echo audited }',
    `echo ${getHintCode('succeeded')} !{${getHintCode('commands')}}[0][argv]`,
  ].join('\n');
  const { stdout } = await runRalc(['run', '-c', source], { input: 'x y', env: { HOME: '/home/a.b' } });
  expect(stdout).toBe('3\n1\nabab\n~/notes\n[x, y]\naudited\ntrue [echo, audited]\n');
});
