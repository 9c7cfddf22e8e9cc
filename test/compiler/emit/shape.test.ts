import { SourceMapConsumer } from 'source-map';
import { expect, test } from 'vitest';
import * as runtime from '../../../runtime/index.ts';
import { compileModule, runSource, type SourceOptions } from './harness.ts';

const FIB = 'let fib = { |n| if $[$n < 2] { $n } else { $[!{fib $[$n - 1]} + !{fib $[$n - 2]}] } }\n';
const APPLY_TWICE = 'let apply-twice = { |f x| $f !{$f $x} }\n';
const ASYNC_FUNCTION = /async (?!function \$main)/;

/** Whether the module for `program` references the runtime export `member`. */
function referencesMember(program: string, member: { name: string }, options = {}) {
  return new RegExp(`\\bral\\.${member.name}\\b`).test(compileModule(program, options).code);
}

test.each([
  ['recursion', `${FIB}echo !{fib 5}`],
  ['a higher-order function', `${APPLY_TWICE}echo !{apply-twice { |n| $[$n + 1] } 1}`],
  ['iterating builtins that print', 'for !{map { |n| $[$n * 2] } [1]} { |n| echo $n }'],
  ['a capture of echo', 'let x = echo hi'],
  ['try around a loop', `${FIB}try { fib 5 } { |_| 0 }`],
  ['a table of functions', `${FIB}let table = [f: $fib]\necho !{$table[f] 5}`],
  ['within', `${FIB}within [env: [A: 1]] { echo !{fib 5} }`],
])('%s is synchronous except for the entry', (_, program) => {
  expect(compileModule(program).code).not.toMatch(ASYNC_FUNCTION);
  expect(compileModule(`${program}\nlet list = { ls; ls }\nlist`).code).toMatch(ASYNC_FUNCTION);
});

test('pure higher-order functions stay synchronous in a program that runs commands', () => {
  const { code } = compileModule(
    `${APPLY_TWICE}let run-block = { |b| !$b; ls }\nrun-block { date }\necho !{apply-twice { |n| $n } 1}\nls`,
  );
  expect(code).toContain('async function runBlock(');
  expect(code).toMatch(/^ *function applyTwice\(cx, f, x\)/m);
});

test.each([
  ['only computes', `${FIB}echo !{par $fib [1] 2}`, true],
  ['writes', 'par { |n| echo $n } [1] 2', false],
  ['reads a file', 'echo !{par { |path| exists $path } [a] 2}', false],
  ['runs a command', 'par { |n| /bin/true $n } [1] 2', false],
])('`par` starts no worker only if its callback is pure: one that %s', (_, program, expected) => {
  expect(referencesMember(program, runtime.parSequentially)).toBe(expected);
});

test('recursive functions test whether they must yield only on entry', () => {
  const { code } = compileModule(`${FIB}fib 5`);
  expect(code.match(/cx\.run\.mustYield/g)).toHaveLength(1);
  expect(code.match(/fibSync\(/g)).toHaveLength(4);
});

test('self and mutual tail calls are loops, and only a cycle through a callback uses the trampoline', () => {
  const direct = 'let a = { |n| if $n { b $n } else { a $n } }\nlet b = { |n| a $n }\na true';
  const indirect = 'let a = { |n| b $a $n }\nlet b = { |f n| $f $n }\na true';
  expect(compileModule(direct).code).toContain('while (true)');
  for (const member of [runtime.wrapInTrampoline, runtime.TailCall, runtime.makeTailCall]) {
    expect(referencesMember(direct, member), member.name).toBe(false);
    expect(referencesMember(indirect, member), member.name).toBe(true);
  }
});

test.each([
  ['status', 'echo $STATUS', runtime.setStatusFromBool],
  ['audit', 'audit {}', runtime.observeBuiltin],
  ['handler', 'alias x { |_| }', runtime.dispatchCommand],
])('%s code is emitted only for a program with `%s`', (_, statement, member) => {
  const program = 'let ok = equal 1 2\nls\necho $ok\n';
  expect(referencesMember(program, member)).toBe(false);
  expect(referencesMember(program + statement, member)).toBe(true);
});

test('the source map maps a call to its source line and column', async () => {
  const { code, map } = compileModule('let n = 1\n  echo !{upper a}');
  const lines = code.split('\n');
  const line = lines.findIndex((text) => text.includes('ral.upper('));
  const position = await SourceMapConsumer.with(map, null, (consumer) =>
    consumer.originalPositionFor({ line: line + 1, column: lines[line].indexOf('ral.upper(') }),
  );
  expect(position).toMatchObject({ source: 'test.ral', line: 2, column: 9 });
});

test('overflow of an unboxed Float fails like that of a boxed Float', async () => {
  const { message } = await runSource('let square = { |x| $[$x * $x] }\nsquare 1.0e200');
  expect(message).toMatch(/overflows a Float$/);
});

test('recursion that suspends only conditionally is not async', () => {
  const { code } = compileModule(`${FIB}guard { fib 5 } {}`);
  expect(code).toMatch(/^ *function fibYielding/m);
});

test('resumed functions repeat none of their steps', async () => {
  const { output } = await runSource(`
    let tools = [pause: { |n| await !{spawn { $n }} }]
    let walk = { |n| echo down $n; $tools[pause] $n; if $[$n > 0] { walk $[$n - 1] }; echo up $n }
    let loop = { |n| echo iteration $n; let r = $tools[pause] $n; if $[$r[value] == 0] { echo end } else { loop $[$n - 1] } }
    walk 1; loop 1`);
  expect(output).toBe('down 1\ndown 0\nup 0\nup 1\niteration 1\niteration 0\nend\n');
});

test('an unboxed Float loop still fails at the operation that overflows', async () => {
  const program =
    'let grow = { |n x| if $[$n == 0] { $x } else { grow $[$n - 1] $[1.0 / ($x * $x) + $x * 2.0] } }\n';
  expect(compileModule(`${program}grow 9 1.0`).code).toContain('Number.isFinite');
  expect(await runSource(`${program}grow 9000 1.0`)).toMatchObject({
    message: expect.stringMatching(/overflows a Float$/),
    start: program.indexOf('$x * $x'),
  });
});

test('a script rereads a module only if it may have written a file first', () => {
  const library = { path: 'lib.ral', text: 'let push = { |x| git push $x }' };
  const options: SourceOptions = { rereadModules: true, readModule: () => library };
  const rereadsModule = (text) => referencesMember(text, runtime.isUnchanged, options);
  expect(rereadsModule("echo start\nlet m = use 'lib.ral'\n$m[push] origin")).toBe(false);
  expect(rereadsModule("date\nlet m = use 'lib.ral'")).toBe(true);
});

test('only a program that loops or suspends contains signal handling', () => {
  expect(referencesMember('echo hello', runtime.enableSignalHandling)).toBe(false);
  expect(referencesMember(`${FIB}fib 5`, runtime.enableSignalHandling)).toBe(true);
});
