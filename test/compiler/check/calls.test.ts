import { describe, expect, test } from 'vitest';
import { showType, parseBuiltinScheme } from '../../../compiler/check/index.ts';
import { parseScheme } from '../../../compiler/check/types/notation.ts';
import { getTypeView } from '../../../compiler/check/types/view.ts';
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { testAccepted, testTypeOfX, testDiagnosticCodes } from './support.ts';

const SCALE = 'let scale = { |size factor| $[$size * $factor] }; ';

describe('application', () => {
  testTypeOfX([
    [`${SCALE}let x = scale 1`, '{Int -> Int}'],
    [`${SCALE}let x = !$scale`, '{a -> a -> a}'],
    ['let make = { |a| return { |b| $[$a + $b] } }; let x = make 1 2', 'Int'],
    ['let x = { |a| { |b| return $a } }', '{a -> b -> a}'],
    ['let b = { return { |v| $v } }; let x = b 1', 'Int'],
    ['let x = { |f v| $f $v }', '{{a -> b @m} -> a -> b @m}'],
    ['let x = !{{ |w| upper $w } hey}', 'String'],
    ['let x = $range 1', '{Int -> [Int]}'],
    ['let x = map $upper', '{[String] -> [String]}'],
  ]);
  testDiagnosticCodes([
    [`${SCALE}scale 1 z`, 'T0010'],
    [`${SCALE}scale 1 2 3`, 'T0011'],
    [`${SCALE}let xs = [1, 2]; scale ...$xs ...$xs`, 'T0056'],
    ['let xs = [1]; length ...$xs', 'T0056'],
    ["'ls' x", 'T0011'],
    ['!5', 'T0010'],
    ['let n = 1; n', 'T0010'],
    ['filter { |v| return 1 } [1]', 'T0011'],
    ['map { |a b| return 1 } [1]', 'T0011'],
    ['fold scale 0 [1]', 'T0010'],
    [`${SCALE}scale 1; echo next`, 'T0131'],
    [`${SCALE}scale 1`, 'T0131'],
    [`${SCALE}let f = { scale 1 }`, ''],
  ]);
});

describe('builtins with special typing rules', () => {
  testTypeOfX([['let x = { |v| to-bytes $v }', '{Bytes -> bytes}']]);
  testAccepted([
    'to-bytes [1, 2]; to-bytes []; to-bytes !{from-bytes}',
    'fail [status: 1]',
    'fail [status: 1, message: !{from-bytes}, more: 1]',
    'let zero = 0; fail [status: $zero]',
    'try { hostname } { |e| fail $e }',
    'let _ = if true { exit 1 } else { return 2 }; if true { exit } else { hostname }',
    'alias n { |a| echo }; unalias n',
  ]);
  testDiagnosticCodes([
    ['let r = range 1', 'T0050'],
    ['range 1 2 3', 'T0050'],
    ['42 extra', 'T0011'],
    ['true extra', 'T0011'],
    ['^true extra; true > file', ''],
    ['cd', 'T0050'],
    ['[1] | to-lines | wc', 'T0050 T0011'],
    ['echo | to-lines [1] [2]', 'T0050'],
    ['guard { echo } { |error| echo }', 'T0011'],
    ['from-json package.json', 'T0054'],
    ['to-bytes text', 'T0010'],
    ['to-bytes [a]', 'T0010'],
    ['fail [status: 0]', 'T0051'],
    ['fail [status: 1, message: 2]', 'T0055'],
    ['let e = [status: 1, message: [a]]; fail $e', 'T0055'],
    ['fail 7', 'T0010'],
    ['fail [message: a]', 'T0021'],
    ['exit a', 'T0010'],
    ['let f = { |a| echo }; alias n $f', 'T0052'],
    ['alias n { |a| echo } > out', 'T0052'],
    ["let n = 'a'; unalias $n", 'T0053'],
    ['return $try', 'T0040'],
    ['alias n { |a| echo }; return $n', 'T0041'],
    ['return $echo', 'T0042'],
  ]);
});

describe('declared types', () => {
  test('every builtin takes as many arguments as it declares parameters', () => {
    for (const builtin of BUILTINS.values()) {
      const view = getTypeView(parseBuiltinScheme(builtin));
      expect(view.parameters?.length, builtin.name).toBe(
        builtin.constant ? undefined : builtin.parameters.length,
      );
    }
  });

  test.each([
    ['{{a -> b @m} -> [a] -> bytes}', '{{a -> b @m} -> [a] -> bytes}'],
    ['Map [status: Int, ...r]', 'Map [status: Int, ...r]'],
    ['Handle <`just a | `none>', 'Handle (Option a)'],
    ['<...r>', '<...r>'],
  ])('%s is shown as %s', (notation, shown) => expect(showType(parseScheme(notation))).toBe(shown));

  test('the error for a malformed type quotes it', () => {
    expect(() => parseScheme('[Text]')).toThrow('unknown type `Text` in the declared type [Text]');
  });
});
