import { describe, expect, test } from 'vitest';
import { testAccepted, checkSource, getSpanText, testTypeOfX, testDiagnosticCodes } from './support.ts';

describe('a value boundary has the type of the payload', () => {
  testTypeOfX([
    ['let x = hostname', 'String'],
    ['let x = echo hello > out', 'String'],
    ['let x = !{ echo a; return 1 }', 'Int'],
    ['let x = !{ return 1; echo a }', 'String'],
    ['let x = !{ hostname; let y = 1 }', 'Unit'],
    ['let x = cat f | from-bytes', 'Bytes'],
    ['let x = to-json 1 | wc', 'String'],
    ['let x = map { |v| echo $v } [1]', '[Unit]'],
    ['let x = retry 2 { hostname }', 'String'],
    ['let x = to-jsonl [1]', 'Unit'],
    ['let x = hostname &', 'Handle Unit'],
    ['let run = { |b| !$b }; run { 1 }; let x = run { hostname }', 'String'],
  ]);
  testDiagnosticCodes([
    ['let run = { |b| let y = !$b; return $y }; run { hostname }', 'T0011'],
    ['let f = { |n| let y = f $n; echo $y }', 'T0011'],
    ['let keep = { |total _| $total }; seq 3 | fold-lines $keep', 'T0011'],
    ['let keep = { |total _| $total }; seq 3 | fold-lines $keep 0', ''],
    ['date | { from-string }', 'T0134'],
    ['date | !{ from-string }', ''],
  ]);

  test('only byte-routed boundaries are captured', () => {
    const source = 'let a = hostname; let b = length a; echo !{uname} !{upper a}; let [h: h = !{id2}] = [:]';
    const captured = [...checkSource(source).annotations.captured].map(getSpanText);
    expect(captured).toEqual(['hostname', '!{uname}', '!{id2}']);
  });
});

describe('joining arms', () => {
  testTypeOfX([
    ['let x = if true { return 1 } else { 2 }', 'Int'],
    ['let x = if true { hostname }', 'Unit'],
    ['let x = if true { return 1 }', 'Unit'],
    ['let x = if true { hostname } else {}', 'String'],
    ['let x = if true { hostname } elsif false { uname }', 'String'],
    ['let x = if true { return 1 } elsif false { return a }', 'Unit'],
    ['let silent = {}; let x = if true { !$silent } else { hostname }', 'String'],
    ['let x = hostname ? return unit', 'String'],
    ['let x = hostname ? fail [status: 1]', 'String'],
    ['let x = fail [status: 1] ? return 1', 'Int'],
    ['let x = try { hostname } { |e| echo $e[message] }', 'String'],
    ['let x = try { fail [status: 1] } { |e| return $e[line] }', 'Int'],
    ['let x = case !{`a 1} [`a: { |_| }, `b: { |_| hostname }]', 'String'],
    ['let x = if true { upper } else { lower }', '{String -> String}'],
    ['let x = { |v| if true { return $v } else { hostname } }', '{Unit -> bytes}'],
  ]);
  testDiagnosticCodes([
    ['if 1 { }', 'T0010'],
    ['if !{hostname} { }', 'T0010'],
    ['if true { return 1 } else { return a }', 'T0010'],
    ['if true { hostname } else { return 1 }', 'T0011'],
    ["let y = hostname ? return 'none'", 'T0011'],
    ['try { return 1 } { |e| echo failed }', 'T0011'],
    ['if true { upper } else { return 1 }', 'T0011'],
  ]);

  test('a value-routed arm of a byte-routed join is annotated', () => {
    const source = 'if true { a } else { b; return unit }; try { return 1 } { |_| return 2 }; c ? cd d';
    const valueRouted = [...checkSource(source).annotations.valueRoutedArms].map(getSpanText);
    expect(valueRouted).toEqual([expect.stringContaining('b; return unit'), 'cd d']);
  });
});

describe('a join with unsolved routes is deferred', () => {
  const MAYBE = 'let maybe = { |b| if true { !$b } else {} }; ';
  testTypeOfX([
    [`${MAYBE}maybe {}; let x = maybe { hostname }`, 'String'],
    [`${MAYBE}maybe { hostname }; let x = maybe {}`, 'Unit'],
    ['let x = { |b| if true { !$b } else { return 1 } }', '{{Int} -> Int}'],
    ['let x = { |b| if true { !$b } else {}; let n = 1; !$b ? echo }', '{{bytes} -> bytes}'],
    ['let x = { |n| if true { x $n } elsif false {} else { echo } }', '{a -> bytes}'],
    ['let x = { |n| if true { return 0 } else { y $n } }; let y = { |n| x $n }', '{a -> Int}'],
    ['let x = { if true {} else { y } }; let y = { if true { x } else { echo } }', '{bytes}'],
    ['let x = !{map { |v| if $v { fail [status: 1] } else { [a: 1] } } [true]}[0][a]', 'Int'],
  ]);
  testDiagnosticCodes([
    [`${MAYBE}maybe { return 1 }`, 'T0011'],
    ['let f = { |b| if true { !$b } else { return 1 }; !$b ? echo }', 'T0011'],
  ]);
});

describe('case', () => {
  testTypeOfX([
    ['let x = { |v| case $v [`ok: { |n| $[$n + 1] }, `none: { |_| 0 }] }', '{<`ok Int | `none a> -> Int}'],
    ['let x = case !{`ok a} [`ok: $upper, `other: $lower]', 'String'],
  ]);
  testDiagnosticCodes([
    ['let v = `b; case $v [`a: { |_| }]', 'T0030'],
    ['case !{from-lines} [`more: { |_| }, `done: { |_| }, `other: { |_| }]', 'T0030'],
    ['case 1 [`a: { |_| }]', 'T0032'],
    ['let v = `a 1; case $v [`a: { |s| upper $s }]', 'T0010'],
    ['let v = `a; case $v [`a: { |n| $[$n + 1] }]', 'T0010'],
    ['let v = `a 1; case $v [`a: 5]', 'T0011'],
    ['let f = { |v| case $v [`a: { |_| }] }; f `b', 'T0020'],
  ]);
});

describe('scopes', () => {
  testTypeOfX([
    ['let x = within [dir: d] { hostname }', 'String'],
    ['let x = grant [net: false] { 1 }', 'Int'],
    ['let x = guard { 1 } { echo done }', 'Int'],
    ['let x = audit { hostname }', '[status: Int, value: Unit, error: String, children: [a]]'],
    [
      'let x = try { exit } { |e| $e }',
      '[cmd: String, status: Int, message: String, line: Int, col: Int, stdout: String]',
    ],
  ]);
  testAccepted([
    'within [env: [MODE: test, RETRIES: 3, DEBUG: true], unknown: 1] {}',
    'let with = { |e| within [env: $e] {} }; with [A: 1, B: z]',
    'let options = [dir: 1]; within $options {}',
    "grant [exec: [git: [status], ls: 'allow'], shell: [chdir: true]] {}",
  ]);
  testDiagnosticCodes([
    ['within [dir: 1] {}', 'T0010'],
    ['within [env: 1] {}', 'T0010'],
    ['within [env: [A: 1, B: [2]]] {}', 'T0010'],
    ['grant [net: off] {}', 'T0010'],
    ['within [:] 1', 'T0010'],
    ['guard { |v| } {}', 'T0011'],
    ['try {} {}', 'T0011'],
    ['try {} { |e| echo $e[stderr] }', 'T0021'],
  ]);
});

describe('handlers', () => {
  testTypeOfX([
    ['alias n { |a| return 3 }; let x = n', 'Int'],
    ['alias n { |a| return 3 }; let x = ^n', 'Int'],
    ['alias n { |a| return 3 }; unalias n; let x = n', 'String'],
    ['if true { alias n { |a| return 3 } }; let x = n', 'String'],
    ['let x = within [handlers: [deploy: { |a| [args: $a] }]] { deploy 1 }', '[args: [String]]'],
    ['let x = within [handlers: [git: { |a| echo; return unit }]] { git status }', 'Unit'],
    ['let x = within [handler: { |n a| return 1 }] { git status }', 'String'],
    ['alias n { |a| return [] }; let _ = [1, ...!{n}]; let x = [a, ...!{n}]', '[String]'],
  ]);
  testAccepted([
    'alias echo { |a| printf %s ...$a }',
    'alias echo { |a| fail [status: 1] }',
    'alias n { echo }; alias m { |a b| echo }',
  ]);
  testDiagnosticCodes([
    ['alias echo { |a| return unit }', 'T0012'],
    ['alias n { |a| return 1 }; within [handlers: [n: { |a| echo }]] {}', 'T0012'],
    ['alias n { |a| $[$a[0] + 1] }', 'T0010'],
  ]);
});

test.each([
  ['false', true],
  ['let f = { $[1 < 2] }; f', true],
  ['fail [status: 1] ? return false', true],
  ['let ok = false', false],
  ['if false { echo }', false],
])('whether %s ends in a Bool', (source, endsInBool) => {
  expect(checkSource(source).annotations.endsInBool).toBe(endsInBool);
});

test.each([
  ['let loop = { |n| if $[$n > 0] { loop $[$n - 1] } }', 1],
  ['if true { echo a }', 1],
  ['if true { return 1 }', 0],
  ['let run = { |b| if true { !$b } }', 0],
  ['if true { echo a } else { echo b }', 0],
])('%s has %d ifs without else whose body returns Unit', (source, count) => {
  expect(checkSource(source).annotations.unitIfs.size).toBe(count);
});
