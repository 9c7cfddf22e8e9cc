import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { formatKindAndText } from './format.ts';
import { narrowToInt, toBigInt } from './int64.ts';
import { Float, Opaque, type Int, type Value } from './value.ts';

const MAX_SAFE_BIGINT = 9_007_199_254_740_991n;

export function negateNumber(a: Value, at: Site): Int | Float {
  if (typeof a === 'number') return 0 - a;
  if (typeof a !== 'bigint') return new Float(-expectNumericOperand(a, at));
  rejectOutOfRange(a, at);
  if (!fitsInt(-a)) throw new Failure(`-(${a}) overflows a 64-bit Int`, at);
  return -a;
}

/** Converts the other operand of a Float operation to a double. Throws if `value` is not a number. */
export function toDouble(value: Value, at: Site): number {
  return value instanceof Float
    ? value.value
    : (calculateSlowPath('*', value, new Float(1), at) as Float).value;
}

export function isInt(value: Value): value is Int {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function fitsInt(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** Returns the canonical representation of `value`, which must satisfy `fitsInt`. */
export function normalizeInt(value: bigint): Int {
  return value >= -MAX_SAFE_BIGINT && value <= MAX_SAFE_BIGINT ? Number(value) : value;
}

/** The nearest double to an Int or a Float. */
export function getNumericValue(value: Value): number | undefined {
  if (isInt(value)) return Number(value);
  return value instanceof Float ? value.value : undefined;
}

/** True for a decoded number outside the range of its kind, Int or Float. */
function isOutOfRange(value: Value): boolean {
  return typeof value === 'bigint' ? !fitsInt(value) : value instanceof Opaque && value.kind === 'Float';
}

/** Throws if `value` is a decoded number that supports no computation. */
export function rejectOutOfRange(value: Value, at: Site): void {
  if (!isOutOfRange(value)) return;
  throw new Failure(`cannot compute with ${formatKindAndText(value)}: it is outside the 64-bit range`, at, {
    hint: 'a decoded number of this size can still be printed and encoded; `str` converts it to a String',
  });
}

/** Throws if comparing `a` and `b` as doubles could give a wrong result because one is out of range. */
export function rejectInexactComparison(a: Value, b: Value, at: Site): void {
  if (a instanceof Opaque || b instanceof Opaque || getNumericValue(a) === getNumericValue(b)) {
    rejectOutOfRange(a, at);
    rejectOutOfRange(b, at);
  }
}

export type Operator = '+' | '-' | '*' | '/' | '%';

/** Handles the operands that `arithmetic.generated.ts` does not: bigints, mixed kinds, and every failure. */
export function calculateSlowPath(operator: Operator, a: Value, b: Value, at: Site): Int | Float {
  return isInt(a) && isInt(b)
    ? applyIntOperation(operator, a, b, at)
    : applyFloatOperation(operator, a, b, at);
}

function applyIntOperation(operator: Operator, a: Int, b: Int, at: Site): Int {
  rejectOutOfRange(a, at);
  rejectOutOfRange(b, at);
  if (b === 0 && (operator === '/' || operator === '%')) throw createZeroDivisorFailure(operator, at);
  // A remainder overflows whenever its quotient does.
  const overflows = operator === '%' && b === -1 && !fitsInt(-BigInt(a));
  const result = narrowToInt(applyOperator(operator, toBigInt(a), toBigInt(b)));
  if (result !== undefined && !overflows) return result;
  throw new Failure(`${a} ${operator} ${b} overflows a 64-bit Int`, at);
}

function createZeroDivisorFailure(operator: Operator, at: Site): Failure {
  return new Failure(operator === '/' ? 'division by zero' : 'remainder of a division by zero', at);
}

function applyFloatOperation(operator: Operator, a: Value, b: Value, at: Site): Float {
  const x = expectNumericOperand(a, at);
  const y = expectNumericOperand(b, at);
  if (operator === '%') throw new Failure('% is not defined for Float', at);
  if (y === 0 && operator === '/') throw createZeroDivisorFailure(operator, at);
  const result = applyOperator(operator, x, y);
  if (Number.isFinite(result)) return new Float(result);
  throw new Failure(`${x} ${operator} ${y} overflows a Float`, at);
}

function expectNumericOperand(value: Value, at: Site): number {
  rejectOutOfRange(value, at);
  const number = getNumericValue(value);
  if (number !== undefined) return number;
  throw new Failure(`cannot do arithmetic on ${formatKindAndText(value)}: it is not a number`, at);
}

/** JavaScript's operators accept either two numbers or two bigints. */
function applyOperator<T extends Int>(operator: Operator, a: T, b: T): T;
function applyOperator(operator: Operator, a: number, b: number): number {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return a % b;
  }
}
