import { expect, test } from 'vitest';
import { formatSource } from '../../../compiler/format/index.ts';

const LONG = 'w'.repeat(100);

function testRows(title: string, rows: [source: string, expected: string][]) {
  test.each(rows)(`${title}: %j`, (source, expected) => {
    expect(formatSource('main.ral', source).output).toBe(`${expected}\n`);
    expect(formatSource('main.ral', `${expected}\n`).output).toBe(`${expected}\n`);
  });
}

testRows('spacing', [
  ['  echo\ta   007 1.10 "a  b"', 'echo a 007 1.10 "a  b"'],
  ['a;b ;; c;', 'a\nb\nc'],
  [
    'a|b  ?  c 2>/dev/null >>log <in 2>&1 >~ f >~/g &',
    'a | b ? c 2> /dev/null >> log < in 2>&1 >~ f > ~/g &',
  ],
  ['let [a,... b,]:[ Int ] = ^ f ... $c ! $d', 'let [a, ...b]: [Int] = ^f ...$c !$d'],
  ['let f = {|x  [k : v = 1]|g !{ h $x[ 0 ] };i}', 'let f = { |x [k: v = 1]| g !{h $x[0]}; i }'],
  ['echo $[(1+2)*- 3 -1] $[not(-$a<007)]', 'echo $[(1 + 2) * - 3 - 1] $[not (-$a < 007)]'],
  ['let m = [ \'a\' : 1,"b": [ : ],c: [ ], ]', 'let m = [\'a\': 1, "b": [:], c: []]'],
  ['if $a {b}else{ }', 'if $a { b } else {}'],
  ["let f: { a->'x'|'y'-><`a|`b Int|...r>@m } = g", "let f: {a -> 'x' | 'y' -> <`a | `b Int | ...r> @m} = g"],
]);

testRows('line breaks', [
  ['\n\na\n\n\n\nb\n\n', 'a\n\nb'],
  ['f { a\n\n\n b\n\n}', 'f {\n  a\n\n  b\n}'],
  ['f [a: 1,\n b: 2, c: 3]', 'f [\n  a: 1,\n  b: 2,\n  c: 3,\n]'],
  ['f [-a, 1,\n -b, 2]', 'f [\n  -a, 1,\n  -b, 2,\n]'],
  ['a |\nb | c', 'a\n  | b\n  | c'],
  ['a | f {\nb\n} | c', 'a | f {\n  b\n} | c'],
  ['if $a { b } else {\nc }', 'if $a {\n  b\n} else {\n  c\n}'],
  ['if $a {\nb\n}\nelse {\nc\n}', 'if $a {\n  b\n} else {\n  c\n}'],
  ['if $a { b }\n   else { c }', 'if $a { b }\nelse { c }'],
  ['within [handlers: [a: { |_|\nb\n}]] { a }', 'within [handlers: [a: { |_|\n  b\n}]] { a }'],
  ['let a =\nb', 'let a =\n  b'],
  ['echo $[$a &&\n$b]', 'echo $[$a\n  && $b]'],
  ['a b   \\\nc \\\n      d', 'a b \\\n  c \\\n  d'],
  ['a \\\n| b', 'a\n  | b'],
  ['f {\n      echo \'a  \n b\' "c\n   $d"\n}', 'f {\n  echo \'a  \n b\' "c\n   $d"\n}'],
]);

testRows('long lines', [
  [`for $items { a; ${LONG} }`, `for $items {\n  a\n  ${LONG}\n}`],
  [`let [a, b] = f [${LONG}, b]`, `let [a, b] = f [\n  ${LONG},\n  b,\n]`],
  [`deploy ? fail [m: ${LONG.slice(5)}]`, `deploy\n  ? fail [m: ${LONG.slice(5)}]`],
  [`echo ${LONG} ${LONG} [a] !{b c}`, `echo ${LONG} ${LONG} [a] !{b c}`],
  [`f { a } # ${LONG} ${LONG}`, `f { a } # ${LONG} ${LONG}`],
]);

testRows('comments', [
  ['#!/usr/bin/env ralc\n## Doc.  \nlet a = 1', '#!/usr/bin/env ralc\n## Doc.\nlet a = 1'],
  ['  # only\n\n\n# comments', '# only\n\n# comments'],
  ['a # one\nlong   # two\n\nb    # three', 'a    # one\nlong # two\n\nb # three'],
  ['a; b; # of b\nc', 'a\nb # of b\nc'],
  ['f { |x| # first\n# second\n}', 'f { |x| # first\n  # second\n}'],
  ['a | # of a\n# of b\nb', 'a # of a\n  # of b\n  | b'],
  ['a \\ # one\n# two \\\nb', 'a \\ # one\n  # two \\\n  b'],
  ['if $a {\nb\n}\n# why\nelse { c }', 'if $a {\n  b\n}\n# why\nelse {\n  c\n}'],
  [
    'let o: [\n## Above.\na: Int = 1, b: Bool ## After.\n] = from-args',
    'let o: [\n  ## Above.\n  a: Int = 1,\n  b: Bool, ## After.\n] = from-args',
  ],
  ['## Not a doc.\n;\nlet a = 1', '## Not a doc.\n\nlet a = 1'],
]);

testRows('words that whitespace would change', [
  ['find . -exec rm  \\; echo  a', 'find . -exec rm  \\;\necho a'],
  ['f {echo a:}', 'f { echo a:; }'],
  ['echo a:|cat', 'echo a:|cat'],
  ['f [a, b:,]', 'f [a, b:,]'],
]);

test.each([
  ['', ''],
  [' \n\n', ''],
  ['\uFEFFa  b', '\uFEFFa b\n'],
  ["a  'b\r\nc' # d\r\ne\n", "a 'b\r\nc' # d\r\ne\r\n"],
  ['a\nb\r\n', 'a\nb\n'],
])('the file %j becomes %j', (source, expected) => {
  expect(formatSource('main.ral', source).output).toBe(expected);
});

test('a syntax error returns its diagnostic and no output', () => {
  expect(formatSource('main.ral', 'f {')).toMatchObject({
    output: undefined,
    diagnostics: [{ code: 'L0002' }],
  });
});
