import { describe, expect, test } from 'vitest';
import { listFrames } from '../../../runtime/base/stack-frames.ts';
import { createYieldingRuntime, runSource, type SourceOptions } from './harness.ts';

/** Returns the frames of the failure of `lines` as `name:line`, each with `+count` if frames are omitted after it. */
async function getStack(lines: readonly string[], options: SourceOptions = {}, runtimeModule?) {
  let frames;
  const onOutcome = ({ at, callStack }) => (frames = listFrames(at, callStack));
  await runSource(lines.join('\n'), options, { runtimeModule, onOutcome });
  return frames
    ?.map(
      ({ functionName = '', line, omittedCount }) =>
        `${functionName}:${line}${omittedCount ? `+${omittedCount}` : ''}`,
    )
    .join(' ');
}

/** Line 1 of each program. They give their callers different calling conventions. */
const LEAVES = {
  synchronous: 'let leaf = { |n| $[1 / $n] }',
  asynchronous: 'let leaf = { |n| with-timeout 60 { return unit }; $[1 / $n] }',
  looping: 'let leaf = { |n| let items = map { |i| $i } !{range 0 3}; $[1 / $n] }',
};

/** The title, the lines from line 2, and the expected frames after that of `leaf`. */
const CASES: [string, string[], string][] = [
  ['tail calls', ['let a = { |n| leaf $n }', 'let b = { |n| a $n }', 'b 0'], 'a:2 b:3 :4'],
  ['nested calls', ['let a = { |n| $[!{leaf $n} + 1] }', 'echo !{a 0}'], 'a:2 :3'],
  ['an argument', ['let id = { |x| $x }', 'let a = { |n| id $[', '!{leaf $n} + 1] }', 'a 0'], 'a:4 :5'],
  ['a call after a completed one', ['let a = { |n| let x = leaf 1', 'leaf $n }', 'a 0'], 'a:3 :4'],
  ['a forced block', ['let a = { leaf 0 }', 'let run = { |block| !$block }', 'run $a'], 'a:2 run:3 :4'],
  ['a function argument', ['let apply = { |f| $[!{$f 0} + 1] }', 'apply $leaf'], 'apply:2 :3'],
  ['a record field', ['let table = [run: { |n| leaf $n }]', '$table[run] 0'], 'run:2 :3'],
  [
    'a table of functions that could call each other',
    [
      'let a = { |t| $t[leaf] 0 }',
      'let b = { |t| $t[a] $t }',
      'let table = [leaf: $leaf, a: $a, b: $b]',
      '$table[b] $table',
    ],
    'a:2 b:3 :5',
  ],
  ['a partial application', ['let a = { |m n| leaf $n }', 'let b = a 1', '$b 0'], 'a:2 :4'],
  ['a named callback', ['let a = { |items| map $leaf $items }', 'a [1, 0]'], 'a:2 :3'],
  ['a literal callback', ['let a = { |items| map { |n|', 'leaf $n } $items }', 'a [1, 0]'], 'a:3 :4'],
  ['par', ['let a = { |items| par $leaf $items 2 }', 'a [1, 0]'], 'a:2 :3'],
  [
    'a pipeline stage',
    ['let a = { |n| echo !{leaf $n} }', 'let b = { a 0 | from-string }', '!$b'],
    'a:2 b:3 :4',
  ],
  ['a redirect', ['let a = { |n| echo !{leaf $n} }', 'a 0 > /dev/null'], 'a:2 :3'],
  ['a handler', ['within [handlers: [tool: { |_| echo !{leaf 0} }]] {', 'tool }'], 'tool:2 :3'],
  [
    'a self tail call',
    ['let a = { |n| let x = leaf $n; a $[$n - 1] }', 'guard { a 500 } { return unit }'],
    'a:2 :3',
  ],
  [
    'mutual tail calls',
    ['let a = { |n| b $[$n - 1] }', 'let b = { |n| let x = leaf $n; a $n }', 'a 500'],
    'b:3 :4',
  ],
  [
    'deep recursion',
    [
      'let a = { |n| if $[$n == 0] { leaf 0 } else {',
      '$[!{a $[$n - 1]} + 1] } }',
      'guard { a 100 } { return unit }',
    ],
    'a:2 a:3 a:3 a:3+97 :4',
  ],
  ['retry', ['let a = { leaf 0 }', 'let b = { retry 3 $a }', '!$b'], 'a:2 b:3 :4'],
  ['a fallback', ['let a = { leaf 0 }', 'let b = { !$a ? leaf 0 }', '!$b'], 'b:3 :4'],
  ['guard', ['let a = { leaf 0 }', 'guard $a {', 'attempt { leaf 0 } }'], 'a:2 :3'],
  ['a cleanup', ['let a = { leaf 0 }', 'guard { return unit } $a'], 'a:2 :3'],
  ['a worker', ['let a = { leaf 0 }', 'let h = spawn $a', 'await $h'], 'a:2 :3 :4'],
  [
    'a worker that is awaited twice',
    ['let h = spawn { leaf 0 }', 'let a = { await $h }', 'attempt { !$a }', 'let b = { await $h }', '!$b'],
    ':2 b:5 :6',
  ],
];

describe.for(Object.entries(LEAVES))('with a %s function', ([, leaf]) => {
  test.for(CASES)('a stack leads through %s', async ([, lines, expected]) => {
    const program = [leaf, ...lines];
    expect(await getStack(program)).toBe(`leaf:1 ${expected}`);
    expect(await getStack(program, {}, createYieldingRuntime()), 'yielding').toBe(`leaf:1 ${expected}`);
    expect(await getStack(program, { target: 'library' }), 'library').toBe(`leaf:1 ${expected}`);
  });
});

test.for<[string, string[], string]>([
  ['an operand', ['let id = { |x| $x }', 'let a = { |n| id $[1 / $n] }', 'a 0'], 'a:2 :3'],
  ['a builtin that takes a callback', ['let id = { |x| $x }', 'map $id !{echo 1 | from-json}'], ':2'],
  ['a call of a number', ['let a = { |f| $[!{$f 1} + 1] }', 'a !{echo 1 | from-json}'], 'a:1 :2'],
  ['a rethrow', ['let a = { $[1 / 0] }', 'let b = { try $a { |error|', 'fail $error } }', '!$b'], 'b:3 :4'],
  ['the recursion limit', ['let a = { |n| $[!{a $n} + 1] }', 'a 0'], 'a:1 a:1 a:1+1022 :2'],
  [
    'a worker that is never awaited',
    ['let a = { $[1 / 0] }', 'let h = spawn $a', 'wait-until 60 { is-done $h }'],
    'a:1 :2',
  ],
])('a failure of %s is listed once', async ([, lines, expected]) => {
  expect(await getStack(lines)).toBe(expected);
});

test('a long chain of distinct calls keeps its 30 innermost and 10 outermost frames', async () => {
  const functions = Array.from({ length: 99 }, (_, index) => `let f${index + 2} = { |n| f${index + 1} $n }`);
  const frames = (await getStack(['let f1 = { |n| $[1 / $n] }', ...functions, 'f100 0'])).split(' ');
  expect(frames).toHaveLength(40);
  expect([frames[0], frames[29], frames[30], frames[39]]).toEqual(['f1:1', 'f30:30+61', 'f92:92', ':101']);
});

test('a trampoline keeps a bounded number of its calls', async () => {
  const lines = [
    'let a = { |t n| if $[$n == 0] { $[1 / $n] } else {',
    '$t[b] $t $[$n - 1] } }',
    'let b = { |t n| $t[a] $t $n }',
    'a [a: $a, b: $b] 100000',
  ];
  expect(await getStack(lines)).toBe('a:1 b:3 b:3 a:2 b:3 a:2+1 a:2+2 :4');
});
