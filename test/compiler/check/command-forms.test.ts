import { describe, expect, test } from 'vitest';
import { checkSource, testAccepted, testDiagnosticCodes } from './support.ts';

describe('the arguments of exec and run-command', () => {
  testDiagnosticCodes([
    ['exec cat [1]', 'T0057'],
    ['let name = "cat"; exec $name [a: 1]', 'T0057'],
    ['exec $ARGS', 'T0057'],
    ['run-command [cat, { 1 }]', 'T0057'],
  ]);
  testAccepted([
    'exec ...$ARGS',
    'exec sleep 1 -x',
    'run-command [sleep, 1]',
    'let x = if true { exec cat } else { 1 }',
    'within [handlers: [deploy: { |args| echo $args }]] { exec deploy [1] }',
    'let exec = { |items| length $items }; exec [1]',
  ]);

  test('are reported for the program', () => {
    expect(checkSource('exec cat [1]').diagnostics).toMatchObject([
      { message: "cannot pass [Int] to external command 'cat'" },
    ]);
  });
});

describe('unset-env', () => {
  testAccepted(['within [unset-env: []] { env }', 'within [unset-env: [A, B]] { env }']);
  testDiagnosticCodes([['within [unset-env: A] { env }', 'T0010']]);
});
