import { describe, expect, test } from 'vitest';
import { getExitStatus } from '../../../compiler/check/index.ts';
import { MAX_CHAIN } from '../../../compiler/syntax/limits.ts';
import { checkSource, getDiagnosticCodes, getSpanText, testDiagnosticCodes } from './support.ts';

describe('every error is reported, in source order', () => {
  testDiagnosticCodes([
    ['cat [1]; [1, a]; let r = [a: 1]; $r[b]; echo $nope; range 1', 'T0057 T0010 T0020 T0100 T0050'],
    ['let f = { if 1 { [1, a] } }; f; upper 1', 'T0010 T0010 T0010'],
  ]);

  test.each([
    ['echo fine', 0],
    ['echo [a: 1, a: 2]', 0],
    ['upper 1', 1],
    ['echo "', 2],
  ])('%s has exit status %d', (source, status) =>
    expect(getExitStatus(checkSource(source).diagnostics)).toBe(status),
  );
});

describe('an error does not cascade', () => {
  testDiagnosticCodes([
    ['let xs = [1, a, b, c]; upper $xs[0]; $[$xs[1] + 1]', 'T0010'],
    ['let r = [a: 1]; let v = $r[b][c]; upper $v; $[$v + 1]; cat $v', 'T0020'],
    ['let n = $[1 + 2.0 + 3.0]; round $n 1', 'T0010'],
    ['let f = { |v| upper $v }; map [a] $f', 'T0010'],
    ['let v = if true { return 1 } elsif false { return a } else { return b }; upper $v', 'T0010'],
    ['let v = $nope; upper $v; $v[a]; v 1', 'T0100'],
    ['let xs = [1]; let n = length ...$xs; cat $n | wc; $[$n + 1]', 'T0056'],
    ['let v = `okay 1; case $v [`ok: { |n| $n }, `err: { |_| 0 }]', 'T0030'],
    ['let f = { |v| f 1; upper $v }; f a; f b', 'T0010'],
  ]);
});

describe('a message has the expected and actual types, the reason and a hint', () => {
  test('an argument', () => {
    const [diagnostic] = checkSource(
      'let twice = { |n| $[$n * 2] }\nlet text = hostname\ntwice $text',
    ).diagnostics;
    expect(diagnostic).toMatchObject({
      message: 'argument 1 of `twice` has the wrong type: expected an Int, found a String',
      note: expect.stringContaining('how the function uses it'),
      hint: expect.stringContaining('!{int $text}'),
    });
    expect([getSpanText(diagnostic), getSpanText(diagnostic.related[0])]).toEqual(['$text', 'twice']);
  });

  test.each([
    ['[[port: 1], [port: a]]', 'expected an Int in `port`, found a String'],
    ['let f = { |r| echo $r[host] $r[port] }; f [name: a]', 'missing fields `host` and `port`'],
    ['let f = { |r| $r[host] }; f [hots: a]', 'did you mean `host` and `hots` to be the same?'],
    ['let f = { |v| $v }; map f [1]', 'a name is read as `$f`'],
    ['let git = 1; git status', 'run the program as `^git`'],
    ['let v = `c; case $v [`a: { |_| }, `b: { |_| }]', 'this one matches `a and `b'],
    ['let n = 1; n = 2', 'create a new binding with `let n = …`'],
    ['let r = [a: 1]; $r[a] = 2', '[...$r, key: value]'],
    ['let n = 1; let m = $n + 1', 'inside `$[…]`'],
    ['let b = { 5 }; echo !b', 'read a binding as `$b`'],
    ['let n = wc -l < f; $[$n + 1]', '!{int $n}'],
    ['let n = 2; $[1.5 * $n]', '!{float $n}'],
    ['for !{from-lines} { |_| }', 'stream-each'],
    ['fold { |a| $a } 0 [1]', 'expected a block with 2 parameters, found one with 1'],
    ['keys [a: 1, b: x]', 'all its fields have one type'],
    ['[...[a: 1]]', 'union $a $b'],
    ['lenght [1]', 'did you mean `length`?'],
    ['ls ? true', 'attempt { cmd }'],
    ['stream-map { |v| echo $v } `done', 'capture the output and return it'],
    ['let n = 1 + 2', 'operators belong inside'],
  ])('%s', (source, expectedText) => {
    const [{ message, note, hint }] = checkSource(source).diagnostics;
    expect([message, note, hint].join('\n')).toContain(expectedText);
  });

  test.each([
    ['let xs = [a]; cat $xs', 'cat ...$xs'],
    ['let r = [port: 1]; $r[prot]', '$r[port]'],
    ['find . -exec cat {} +', "cat '{}' +"],
    ['cd 2024', "cd '2024'"],
    ['let ready = { true }; if $ready {}', 'if !$ready'],
    ['date | { from-string }', '| !{ from-string }'],
    ['let v = `b; case $v [`a: { |_| }]', '[`b: { |_| fail'],
  ])('the quick fix corrects %s', (source, expectedText) => {
    const { span, replacement } = checkSource(source).diagnostics[0].fix;
    const fixed = source.slice(0, span.start) + replacement + source.slice(span.end);
    expect(fixed).toContain(expectedText);
    expect(getDiagnosticCodes(fixed)).toBe('');
  });
});

describe('large programs', () => {
  const generateLines = (count: number, line: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => line(n)).join('\n');
  const generateNestedLists = (name: string, depth: number) =>
    `let ${name}0 = [1]\n${generateLines(depth, (n) => `let ${name}${n + 1} = [$${name}${n}]`)}\n`;

  test.each([
    ['50,000 statements', generateNestedLists('v', 50_000)],
    ['the longest expression', `$[1${' + 1'.repeat(MAX_CHAIN - 1)}]`],
    ['the longest index chain', `let v = from-json; echo $v${'[0]'.repeat(MAX_CHAIN - 1)}`],
    [
      'a parameter with 5,000 fields',
      `let f = { |r|\n${generateLines(5000, (n) => `let _ = upper $r[f${n}]`)}\n}; f !{from-json}`,
    ],
    ['5,000 deferred joins', `let f = { |b|\n${generateLines(5000, () => 'return 1 ? !$b')}\n}`],
    [
      'shared types that double',
      `let d0 = 1; let e0 = 1\n${generateLines(100, (n) => `let d${n + 1} = [a: $d${n}, b: $d${n}]; let e${n + 1} = [a: $e${n}, b: $e${n}]`)}\n[$d100, $e100]`,
    ],
  ])('%s', (_, source) => expect(getDiagnosticCodes(source)).toBe(''));

  test('polymorphic types that double at each let are reported once', () => {
    const doubling = generateLines(60, (n) => `let f${n + 1} = { |v| f${n} !{f${n} $v} }`);
    expect(getDiagnosticCodes(`let f0 = { |v| [a: $v, b: $v] }\n${doubling}`)).toBe('T0110');
    expect(
      getDiagnosticCodes(
        `let d0 = []\n${generateLines(60, (n) => `let d${n + 1} = [a: $d${n}, b: $d${n}]`)}`,
      ),
    ).toBe('T0110');
  });

  test('a record that gains a field at each let is rejected before its types exhaust memory', () => {
    const generateGrowingRecord = (count) =>
      `let r = [a: 1]\n${generateLines(count, (n) => `let r = [...$r, k${n}: 1]`)}`;
    expect(getDiagnosticCodes(generateGrowingRecord(500))).toBe('');
    expect(getDiagnosticCodes(generateGrowingRecord(50_000))).toBe('T0110');
  });

  test('unification descends 512 levels', () => {
    expect(
      getDiagnosticCodes(`${generateNestedLists('a', 500)}${generateNestedLists('b', 500)}[$a500, $b500]`),
    ).toBe('');
    expect(
      getDiagnosticCodes(`${generateNestedLists('a', 600)}${generateNestedLists('b', 600)}[$a600, $b600]`),
    ).toBe('T0003');
  });

  test('a printed type is bounded', () => {
    const source = `let d0 = 1\n${generateLines(100, (n) => `let d${n + 1} = [a: $d${n}, b: $d${n}]`)}\ncat $d100`;
    expect(checkSource(source).diagnostics[0].message.length).toBeLessThan(600);
  });
});
