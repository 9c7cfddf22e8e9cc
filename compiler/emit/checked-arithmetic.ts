/**
 * The single definition of arithmetic on safe integers and doubles: an unchecked JavaScript operation, then
 * a test of its result. Unboxed loops inline it, and the runtime's operators are generated from it.
 */
import type * as es from 'estree';
import type { ArithmeticOperator } from '../lower/ir.ts';
import * as b from './builders.ts';

export type NumericKind = 'Int' | 'Float';

export interface OperatorFunctions {
  /** The runtime function for operands of any kind. */
  readonly general: string;
  /** The runtime function for unboxed doubles. Absent if the operator is not defined for Float. */
  readonly doubles: string | undefined;
}

export const OPERATOR_FUNCTIONS = {
  '+': { general: 'add', doubles: 'addDoubles' },
  '-': { general: 'subtract', doubles: 'subtractDoubles' },
  '*': { general: 'multiply', doubles: 'multiplyDoubles' },
  '/': { general: 'divide', doubles: 'divideDoubles' },
  '%': { general: 'remainder', doubles: undefined },
} as const satisfies Record<ArithmeticOperator, OperatorFunctions>;

/** Int division truncates toward zero, and a remainder has the sign of `left`. */
export function createUncheckedOperation(
  kind: NumericKind,
  operator: ArithmeticOperator,
  left: es.Expression,
  right: es.Expression,
): es.Expression {
  const result = b.binary(operator, left, right);
  if (kind === 'Float' || operator === '+' || operator === '-') return result;
  const integer = operator === '/' ? b.call(b.member(b.id('Math'), 'trunc'), [result]) : result;
  // Adding 0 normalizes -0, which is not a valid Int.
  return b.binary('+', integer, b.literal(0));
}

/** A test that is false after an overflow or a division by zero, which the runtime's slow path must handle. */
export function createResultCheck(kind: NumericKind, result: es.Expression): es.Expression {
  return b.call(b.member(b.id('Number'), kind === 'Float' ? 'isFinite' : 'isSafeInteger'), [result]);
}
