import { describe, expect, test } from 'vitest';
import { MAX_CHAIN, MAX_NESTING, MAX_SYNTAX_ERRORS } from '../../../compiler/syntax/limits.ts';
import { compileText } from './compile-text.ts';
import { getDiagnosticCodes } from './show-core.ts';

const joinRepeated = (count: number, createItem: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => createItem(index)).join(separator);
const createNestingGenerator = (open: string, inner: string, close: string) => (depth: number) =>
  open.repeat(depth) + inner + close.repeat(depth);

describe('nesting compiles up to its limit, and is rejected beyond it', () => {
  test.each([
    ['lists', createNestingGenerator('[', '1', ']')],
    ['records', createNestingGenerator('[k: ', '1', ']')],
    ['blocks', (depth) => `return ${createNestingGenerator('{ ', 'echo', ' }')(depth)}`],
    ['forces', createNestingGenerator('!{', 'echo', '}')],
    ['strings', createNestingGenerator('echo "!{', 'echo', '}"')],
    ['conditionals', createNestingGenerator('if true { ', 'echo', ' }')],
    ['handlers', createNestingGenerator('try { ', 'echo', ' } { |_| }')],
    ['tags', createNestingGenerator('`a ', '1', '')],
    ['patterns', (depth) => `let ${createNestingGenerator('[', 'x', ']')(depth)} = from-json`],
    ['parentheses', (depth) => `$[${createNestingGenerator('(', '1', ')')(depth - 1)}]`],
    ['negations', (depth) => `$[${createNestingGenerator('not ', 'true', '')(depth - 1)}]`],
    ['prefix forces', (depth) => `let j = from-json; ${createNestingGenerator('!', '$j', '')(depth)}`],
  ])('%s', (_, createProgram) => {
    expect(compileText(createProgram(MAX_NESTING))).toBeUndefined();
    for (const depth of [MAX_NESTING + 1, 100_000]) {
      expect(compileText(createProgram(depth))).toMatchObject({
        code: 'P0001',
        message: expect.stringContaining('64'),
      });
    }
  });
});

describe('a chain compiles up to its limit, and is rejected beyond it', () => {
  test.each([
    ['sums', (length) => `let n = length $ARGS; $[$n${' + $n'.repeat(length)}]`],
    ['conjunctions', (length) => `$[true${' && !{exists a}'.repeat(length)}]`],
    ['indexes', (length) => `let j = from-json; return $j${'[0]'.repeat(length)}`],
    ['branches', (length) => joinRepeated(length, () => 'if !{exists a} { ls }', ' els')],
    ['fallbacks', (length) => `ls${' ? ls'.repeat(length)}`],
    ['pipelines', (length) => `ls${' | cat'.repeat(length)}`],
    ['parameters', (length) => `let f = { |${joinRepeated(length, (i) => `p${i}`, ' ')}| $p0 }`],
  ])('%s', (_, createProgram) => {
    expect(compileText(createProgram(MAX_CHAIN))).toBeUndefined();
    for (const length of [MAX_CHAIN + 1, 20_000]) {
      expect(compileText(createProgram(length))).toMatchObject({
        code: 'P0001',
        message: expect.stringContaining('500'),
      });
    }
  });

  test('nested chains count towards the limit, and sibling chains do not', () => {
    const sum = `1${' + 1'.repeat(300)}`;
    expect(getDiagnosticCodes(`$[(${sum}) + ${sum}]`)).toEqual(['P0001']);
    expect(getDiagnosticCodes(`echo $[${sum}] $[${sum}]; $[(${sum}) + (${sum})]`)).toEqual([]);
  });
});

describe('length has no limit', () => {
  test.each([
    ['statements', joinRepeated(50_000, (i) => `let x${i + 1} = $[${i === 0 ? 0 : `$x${i}`} + 1]`)],
    [
      'forward references',
      `${joinRepeated(10_000, (i) => `let f${i} = { f${i + 1} }`)}\nlet f10000 = {}\nf0`,
    ],
    [
      'one recursive group',
      `${joinRepeated(5000, (i) => `let f${i} = { |n| f${(i + 1) % 5000} $n }`)}\nf0 1`,
    ],
    ['arguments', `ls ${joinRepeated(100_000, String, ' ')}`],
    ['items', `length [${joinRepeated(100_000, String, ', ')}]`],
    ['fields', `keys [${joinRepeated(20_000, (i) => `k${i}: 1`, ', ')}]`],
    ['splices', `let n = length $ARGS; echo "${'$n '.repeat(20_000)}"`],
    ['arms', `case \`t0 1 [${joinRepeated(5000, (i) => `\`t${i}: { |_| ${i} }`, ', ')}]`],
  ])('%s', (_, createProgram) => expect(compileText(createProgram)).toBeUndefined());
});

test('types that double at each `let` compile or are rejected', () => {
  const pairs = `let p0 = 1\n${joinRepeated(60, (i) => `let p${i + 1} = [a: $p${i}, b: $p${i}]`)}`;
  expect(compileText(`${pairs}\ncat $p60`)?.code).toBe('T0057');
  const twice = joinRepeated(40, (i) => `let f${i + 1} = { |x| f${i} !{f${i} $x} }`);
  expect(compileText(`let f0 = { |x| [a: $x, b: $x] }\n${twice}`)?.code).toBe('T0110');
});

test('recovery stops after MAX_SYNTAX_ERRORS errors', () => {
  expect(getDiagnosticCodes('a [(\n'.repeat(50_000), { recover: true })).toHaveLength(MAX_SYNTAX_ERRORS);
});

test('linking is bounded for files that each source the next twice', () => {
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, i) => [`m${i}.ral`, `source m${i + 1}.ral; source m${i + 1}.ral`]),
  );
  expect(getDiagnosticCodes('source m0.ral', { files: { ...files, 'm40.ral': '' } })).toEqual([]);
});
