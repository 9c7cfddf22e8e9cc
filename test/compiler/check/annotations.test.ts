import { describe, expect, test } from 'vitest';
import { getHover } from '../../../compiler/lsp/hover.ts';
import { lowerProgram } from '../../../compiler/lower/program.ts';
import { getSourceText } from '../../../compiler/syntax/diagnostic.ts';
import { parseFile } from '../../../compiler/syntax/parse.ts';
import { compileModule } from '../emit/harness.ts';
import { checkSource, getSpanText, testAccepted, testDiagnosticCodes, testTypeOfX } from './support.ts';

const STAGE = "let c: [stage: 'test' | 'live'] = from-json;";
const DEPLOY = "let deploy: {'test' | 'live' -> bytes} = { |stage| echo $stage };";
const CONNECT = 'let connect: {[host: String, port: Int = 22] -> bytes} = { |r| echo $r[port] };';

describe('syntax', () => {
  test.each([
    ['let x: Integer = 1', 'Integer', 'write `Int`'],
    ['let x: string = a', 'string', 'write `String`'],
    ['let x: bytes = echo', 'bytes', 'only be the result'],
    ['let x:Int = 1', 'x:Int', 'a space after its colon'],
    ['let x: = 1', '=', 'expected a type'],
    ['let x: Int -> Int = f', '-', 'in braces'],
    ['let x: String[] = f', '[', '`[String]`'],
    ['let x: Int | String = f', '|', 'only quoted strings'],
    ['let x: [a: Int\n b: Int] = f', 'b', 'commas'],
    ['let x: [a: Int, a: Int] = f', 'a', 'the field a twice'],
    ["let x: 'a' | 'a' = f", "'a'", "the member 'a' twice"],
    ['let x: "$y" = f', '"$y"', 'cannot interpolate'],
    ['let x: [a: a, ...a] = f', 'a', 'both a type variable and a row variable'],
    ['let x: (a as a) = f', 'a', 'only a variable'],
    ['let f = { |n: Int| $n }', ':', 'annotate the `let`'],
    [`let x: ${'Option '.repeat(65)}Int = f`, 'Option', 'too deep'],
  ])('%j is an error at %s', (source, text, fragment) => {
    const [diagnostic] = checkSource(source).diagnostics;
    expect([diagnostic.code, getSpanText(diagnostic)]).toEqual(['P0001', text]);
    expect(`${diagnostic.message} ${diagnostic.hint}`).toContain(fragment);
  });

  test('the tree keeps spans, doc comments and parentheses', () => {
    const text =
      'let x: [ # one\n  ## Two\n  ## lines.\n  a: (Int) = 1, ## Ignored.\n  b: Bool, ## B.\n  c: Bool\n] = f # after';
    const [{ annotation }] = parseFile({ path: 'main.ral', text }).statements;
    expect(
      annotation.type.fields.map(({ span, type, doc }) => [getSourceText(span), type.kind, doc]),
    ).toEqual([
      ['a: (Int) = 1', 'group', 'Two\nlines.'],
      ['b: Bool', 'named', 'B.'],
      ['c: Bool', 'named', undefined],
    ]);
  });
});

describe('the command must have the annotated type', () => {
  testTypeOfX([
    ['let x: [Int] = []', '[Int]'],
    ['let x: String = hostname', 'String'],
    ['let x: {Int -> Int} = { |n| $n }', '{Int -> Int}'],
    ['let x: {_ -> _} = { |n| $[$n + 1] }', '{Int -> Int}'],
    ['let x: _ = { |n| $n }', '{a -> a}'],
    ['let x: [a: Int, ..._] = [a: 1, b: c]', '[a: Int, b: String]'],
    ["let x: [a: Option ('b' | 'c') = `none] = [:]", "[a: Option ('b' | 'c') = `none]"],
    ['let [a: [x, _]]: [a: [Float]] = from-json', 'Float'],
    ['let add: {Int -> Int -> Int} = { |a b| $[$a + $b] }; let x: {Int -> Int} = add 1', '{Int -> Int}'],
    [`${STAGE} let x = $c[stage]`, "'test' | 'live'"],
    [`${STAGE} let x = [$c[stage], other]`, '[String]'],
  ]);
  testDiagnosticCodes([
    ["let x: Int = 'a'", 'T0010'],
    ['let x: Int = wc -l', 'T0010'],
    ['let x: Int = { 1 }', 'T0010'],
    ['let x: [a: Int] = [a: 1, b: 2]', 'T0021'],
    ['let x: [a: Int, b: Int] = [a: 1]', 'T0020'],
    ['let x: [a: Int] = [:]', 'T0020'],
    ['let x: [a: Int, b: Option Int] = [a: 1]', ''],
    ['let f: {Int -> bytes} = { |n| $n }', 'T0011'],
    ['let f: {Int -> Int -> Int} = { |a| $a }', 'T0011'],
    ['let x: [a: Int = b] = [:]', 'T0010'],
    ['let x: [a: Int = $x] = [:]', 'T0100'],
    ['let f: {Int -> String} = { |n| echo $n }', 'T0011'],
    ['let f: {Int -> Int} = { |a b| $a }', 'T0011'],
    ["let f: {Int -> Int} = { |n| $n }; f 'a'", 'T0010'],
    ['let f: {[a: Int] -> Int} = { |r| $r[b] }', 'T0020'],
    ['let f: {[String] -> bytes} = { |files| cat $files }', 'T0057'],
    ['let raw = from-json; let c: [files: [String]] = $raw; cat $c[files]', 'T0057'],
  ]);
  testDiagnosticCodes(
    [
      ["let m: [same: {a -> a}, port: Int] = use 'lib.ral'", ''],
      ["let m: [port: String] = use 'lib.ral'", 'T0010'],
      ["let m: [absent: Int] = use 'lib.ral'", 'T0020'],
      ["let m = use 'lib.ral'; $m[deploy] prod", 'T0151'],
      ["source 'lib.ral'; deploy prod", 'T0151'],
    ],
    { modules: { 'lib.ral': `${DEPLOY} let same = { |v| $v }; let port = 80` } },
  );
});

describe('variables are rigid', () => {
  test.each([
    ['let f: {a -> a} = { |n| $[$n + 1] }', '`a` must be an Int'],
    ['let f: {a -> b} = { |n| $n }', '`b` must be the same as `a`'],
    ['let f: {[...r] -> a} = { |r| $r[name] }', '`...r` must contain `name`'],
    ['let x: [a: Int, ...r] = [a: 1]', '`...r` must be empty'],
    ['let f: {Unit @m} = { echo }', '`@m` must be a command whose payload is its output'],
    ['let f = { |v| let g: {a} = { $v } }', '`a` must be the type of a value from the enclosing function'],
  ])('%s', (source, detail) =>
    expect(checkSource(source).diagnostics).toMatchObject([
      { code: 'T0150', message: `this annotation is too general: ${detail}` },
    ]),
  );
  testAccepted([
    "let f: {a -> a} = { |v| $v }; f 1; f 'a'",
    'let f: {a -> [a]} = { |v| let g: {a} = { $v }; let xs: [a] = [!$g]; $xs }',
    'let f: {{a -> b @m} -> a -> b @m} = { |g v| $g $v }',
    'let f: {[n: Int, ...r] -> [n: Int, ...r]} = { |r| [...$r, n: 1] }',
    'let f: {a -> Int} = { |v| g $v }; let g = { |v| f $v }',
    'let f = { |v| let xs: [a] = [$v]; $xs }',
  ]);
  testDiagnosticCodes([["let f: {a -> a} = { |v| let n: a = 1; $v }; f 'a'", 'T0150']]);
});

describe('literal unions', () => {
  testDiagnosticCodes(
    [
      "let x: 'a' | 'b' = 'c'",
      "let x: [k: ['a' | 'b']] = [k: [a, c]]",
      "let x: Option 'a' = `just c",
      "let x: 'a' | 'b' = if true { 'a' } else { 'c' }",
      "let x: 'a' | 'b' = from-string ? return c",
      "let x: [k: 'a' | 'b' = c] = [:]",
      "let f: {Int -> 'a' | 'b'} = { |n| 'c' }",
      "let f: {'a' | 'b' -> Bool} = { |s| $[$s != 'c'] }",
      `${DEPLOY} deploy prod`,
      `${STAGE} echo $[$c[stage] == 'prod']`,
      `${STAGE} let [stage: s] = $c; echo !{equal prod $s}`,
    ].map((source) => [source, 'T0151']),
  );
  testAccepted([
    `${DEPLOY} deploy live; deploy !{hostname}`,
    `${STAGE} echo $[$c[stage] < 'm'] !{upper $c[stage]}`,
    `${STAGE} let is-stage = { |s| $[$s == $c[stage]] }; echo !{is-stage other}`,
  ]);
  test('the fix is the nearest member', () =>
    expect(checkSource(`${DEPLOY} deploy lvie`).diagnostics[0].fix.replacement).toBe("'live'"));
});

describe('defaults and decoders', () => {
  testAccepted([`${CONNECT} connect [host: a]`, 'let f: {[n: Int = 1]} = { from-args }']);
  testDiagnosticCodes([
    [`${CONNECT} connect [port: 1]`, 'T0021'],
    [`${CONNECT} for [[host: a]] $connect`, 'T0020'],
    ['let f: {{[a: Int = 1] -> Int} -> Int} = { |g| g [a: 2] }', 'T0154'],
    ['let x: [a: String = !{cwd}] = [:]', 'T0154'],
    ['let x = from-args', 'T0152'],
    ['let x: _ = from-env', 'T0152'],
    ['let x = $from-env', 'T0152'],
    ['let x: [A: Int] = from-env ? exit 1', 'T0152'],
    ['let x: [Int] = from-env', 'T0153'],
  ]);

  test('the required variables are conditional unless every run reads them', () => {
    const source =
      "let a: [A: Int, B: Int = 1] = from-env; let f = { let b: [A: Int, C: Int] = from-env }; source 'lib.ral'";
    const checked = checkSource(source, { modules: { 'lib.ral': 'let d: [D: Int] = from-env' } });
    expect(lowerProgram(checked, { target: 'script' })).toMatchObject({
      variables: ['A', 'D'],
      conditionalVariables: ['C'],
    });
  });

  test.each([
    ['let x = from-json; echo $x', false],
    ['let x: Int = 1; let f: {Int -> Int} = { |n| $n }; f $x', false],
    ['let x: Int = from-json', false],
    ['let x = from-json; let y: Int = $x', true],
  ])('%s calls validateValue: %s', (source, isValidated) =>
    expect(compileModule(source).code.includes('validateValue')).toBe(isValidated),
  );
});

test('hover shows the annotated type of a name and of a field', () => {
  const text = "let c: [stage: 'a' | 'b', jobs: Int = 4] = from-json; echo $c[stage]";
  const checked = checkSource(text);
  const analysis = { file: checked.program.entry.file, checked };
  expect(getHover(analysis, 4).contents.value).toContain("c: [stage: 'a' | 'b', jobs: Int = 4]");
  expect(getHover(analysis, text.length - 3).contents.value).toContain("$c[stage]: 'a' | 'b'");
});

describe('a literal that is searched for a union', () =>
  testDiagnosticCodes([
    [`${STAGE} elem $c[stage] [test, liv]`, 'T0151'],
    [`${STAGE} contains [test, live] $c[stage]`, ''],
  ]));

describe('a decoder of text with a fallback', () =>
  testDiagnosticCodes([
    ['let rows: [[count: Int]] = from-csv < f ? return []', 'T0153'],
    ['let c: [PORT: Int] = try { from-dotenv < f } { |_| return [PORT: 80] }', 'T0153'],
    ['let rows: [[name: String]] = from-csv < f ? return []', ''],
    ['let rows: [[count: Int]] = if !{is-file f} { from-csv < f } else { return [] }', ''],
  ]));
