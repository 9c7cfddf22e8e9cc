import { describe } from 'vitest';
import { testAccepted, testTypeOfX, testDiagnosticCodes } from './support.ts';

describe('literals and operators', () => {
  testTypeOfX([
    [
      'let x = [a: 1, b: 2.0, c: true, d: unit, e: w, f: ~/p]',
      '[a: Int, b: Float, c: Bool, d: Unit, e: String, f: String]',
    ],
    ['let x = { |a b| $[$a + $b] }', '{a -> a -> a}'],
    ['let x = { |a b| $[$a < $b] }', '{a -> a -> Bool}'],
    ['let x = { |a| $[-$a] }', '{a -> a}'],
    ['let x = { |a b| $[not $a && $b] }', '{Bool -> Bool -> Bool}'],
    ['let x = { |a| "<$a>" }', '{a -> String}'],
    ['let x = $SCRIPT', 'String'],
  ]);
  testAccepted([
    'echo $[1 < 2.0] $[1 == 1.0]; let n = 1; let f = 2.5; $[$f >= $n]',
    'let scale = { |size factor| $[$size * $factor] }; scale a b',
    'echo !{equal 1 1.0} !{lt 1 a}',
  ]);
  testDiagnosticCodes([
    ['$[1 + 2.0]', 'T0010'],
    ["let s = 'a'; $[$s < 1]", 'T0010'],
    ['let less = { |n| $[$n < 2.0] }; less 1', 'T0010'],
    ['$[not 1]', 'T0010'],
    ['$[1 && true]', 'T0010'],
    ['$[true || 1]', 'T0010'],
    ['cd 2024', 'T0010'],
  ]);
});

describe('lists, records and maps', () => {
  testTypeOfX([
    ['let x = []', '[a]'],
    ['let x = [:]', 'Map a'],
    ["let k = 'a'; let x = [$k: 1, b: 2]", 'Map Int'],
    ['let a = [1]; let x = [...$a, ...$a]', '[Int]'],
    ['let x = { |r| [...$r, n: 1] }', '{[...r] -> [n: Int, ...r]}'],
    ['let a = [p: 1]; let x = [...$a, ...$a, n: 1]', '[n: Int, ...r]'],
    ["let k = 'a'; let m = [$k: 1]; let x = [...$m, n: z]", '[n: String, ...r]'],
    ['let x = [plugins: [1, a]]', '[plugins: [a]]'],
    ['let x = [`ok 1, `none]', '[<`ok Int | `none | ...r>]'],
  ]);
  testAccepted(['keys [a: 1, b: 2]', "let k = 'a'; [[a: 1], [$k: 2]]"]);
  testDiagnosticCodes([
    ['[1, a]', 'T0010'],
    ['let n = 1; [...$n]', 'T0010'],
    ['let n = 1; [...$n, a: 1]', 'T0010'],
    ['let k = 1; [$k: 1]', 'T0010'],
    ["let k = 'a'; [$k: 1, b: z]", 'T0010'],
    ['keys [a: 1, b: z]', 'T0010'],
    ['[[a: 1, b: 2], [a: 1]]', 'T0020'],
    ['[[a: 1], [a: 1, b: 2]]', 'T0021'],
    ['[[a: 1], [`a: 1]]', 'T0021'],
    ['let f = { |r| $r[port] }; f [host: h]', 'T0021'],
    ['let f = { |r| echo $r[a]; keys $r; echo $r[b] }', 'T0020'],
    ['let r = [a: 1, a: z]; upper $r[a]', 'W0101'],
  ]);
});

describe('a spread replaces a field that its record is known to have', () => {
  testTypeOfX([
    ['let b = [n: 1, m: 2]; let x = [...$b, n: z]', '[n: String, m: Int]'],
    ['let x = fold { |acc v| [...$acc, n: $v] } [n: 0, m: a] [1]', '[n: Int, m: String]'],
    ['let x = { |r| [...$r, n: $[$r[n] + 1]] }', '{[n: Int, ...r] -> [n: Int, ...r]}'],
    ['let set = { |r| [...$r, n: z] }; let x = set [n: 1]', '[n: String]'],
  ]);
  testAccepted([
    'let job = [tries: 0]; [$job, [...$job, tries: 1]]',
    'fold { |acc v| if $v { [...$acc, a: 1] } else { [...$acc, b: 1] } } [a: 0, b: 0] [true]',
    'let f = { |r| keys [...$r, a: 1] }',
    "let f = { |e| fail [...$e, message: 'again'] }",
  ]);
  testDiagnosticCodes([
    ['let label = { |job urgent| if $urgent { [priority: 1, ...$job] } else { $job } }', ''],
    ['let step = { |acc v| [...$acc, n: $v] }; fold $step [n: 0] [1]', ''],
    ['let f = { |r| echo $r[a]; [$r, [a: 1, self: $r]] }', 'T0002'],
    ['let f = { |r| echo $r[a]; [[a: 1, outer: [inner: $r]], $r] }', 'T0002'],
    ['let walk = { |t| for $t[children] { |c| echo $c[name]; walk $c } }', ''],
    ['let y = fold { |acc v| [...$acc, n: $v] } [n: 0] [a]', 'T0010'],
  ]);
});

describe('indexing', () => {
  testTypeOfX([
    ['let x = { |v| $v[a][b] }', '{[a: [b: a, ...r], ...s] -> a}'],
    ['let x = { |v| $v[0] }', '{[a] -> a}'],
    ["let k = 'a'; let x = { |v| $v[$k] }", '{Map a -> a}'],
    ['let x = { |m k| $m[$k] }', '{a -> b -> c}'],
    ["let k = 'a'; let m = [$k: 1]; let x = $m[other]", 'Int'],
    ["let r = [a: 1, b: 2]; let k = 'a'; let x = $r[$k]", 'Int'],
    ['let f = { [a: 1] }; let x = !{!$f}[a]', 'Int'],
  ]);
  testDiagnosticCodes([
    ['let xs = [1]; $xs[a]', 'T0010'],
    ['let m = [:]; $m[0]', 'T0010'],
    ['let r = [a: 1]; $r[b]', 'T0020'],
    ['let f = { [a: 1] }; !$f[a]', 'T0060'],
    ['let f = { |v| $v }; $f[0]', 'T0060'],
    ['let n = 1; $n[a]', 'T0061'],
    ['let v = `ok [a: 1]; $v[a]', 'T0061'],
    ['let h = spawn { [a: 1] }; $h[value]', 'T0061'],
    ['echo a[0]', 'T0062'],
    ['let r = [a: 1]; $r[0]', 'T0062'],
    ["let r = [a: 1, b: z]; let k = 'a'; $r[$k]", 'T0062'],
  ]);
});

describe('patterns', () => {
  testTypeOfX([
    ['let x = { |[a, b, ...rest]| return [$b, ...$rest] }', '{[a] -> [a]}'],
    ['let x = { |[host: h, port: p = 80]| return $h }', '{[host: a, ...r] -> a}'],
    ['let [p: x = 1] = [p: [2]]', 'a'],
    ['let [a: [_, x]] = [a: [1, 2], b: z]', 'Int'],
  ]);
  testAccepted([
    'let [depth: depth = 1] = [depth: [full]]; git fetch $depth',
    'let [f: f] = [f: { |v| $v }]; f 1; f a',
  ]);
  testDiagnosticCodes([
    ['let [a] = 1', 'T0010'],
    ['let [a: a] = [1]', 'T0010'],
    ['let [b: b] = [a: 1]', 'T0020'],
    ['let [p: p = [1, a]] = [q: 1]', 'T0010'],
  ]);
});

describe('generalization', () => {
  testAccepted([
    'let same = { |v| $v }; same 1; same a',
    'let xs = reverse []; echo [1, ...$xs] [a, ...$xs]',
    'let j = from-json < f; echo $j[a] $[$j + 1]',
    'let f = { |p| let g = { |v| $v }; g 1; g a }',
    'echo !{get $ENV JOBS 4} $[$STATUS + 1.0] [-j, $NPROC]',
    'let a = { b 1; b z }; let b = { |v| $v }',
  ]);
  testDiagnosticCodes([
    ['let f = { |g| g 1; g a }', 'T0010'],
    ['let f = { |p| let q = $p; upper $q; $[$q + 1] }', 'T0010'],
    ['let f = { |v| f 1; f a }', 'T0010'],
    ['let t = `a { |v| $v }; case $t [`a: { |g| g 1; g z }]', 'T0010'],
  ]);
});

describe('recursive types', () => {
  testTypeOfX([
    ['let x = { |v| return [$v, [$v]] }', '{([a] as a) -> [([a] as a)]}'],
    ['let x = from-lines', 'Stream String'],
    [
      'let from = { |n| `more [head: $n, tail: { from $[$n + 1] }] }; let x = stream-take 1 !{from 1}',
      'Stream Int',
    ],
  ]);
  testAccepted([
    'let self = { |f| $f $f }; self $self',
    'let walk = { |t| echo $t[name]; each $walk $t[children] }; walk [name: a, children: []]',
    'let drain = { |s| case $s [`more: { |c| drain !$c[tail] }, `done: { |_| }] }; drain !{from-lines}',
    'let forever = { |v| return $forever }; let y = forever 1 2 3',
  ]);
  testDiagnosticCodes([['let again = { return $again }; again 1', 'T0011']]);
});
