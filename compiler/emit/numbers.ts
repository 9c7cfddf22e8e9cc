/**
 * Emits operators. A value known to be a Float is an unboxed double until it flows to code that needs a
 * `Value`.
 */
import type * as es from 'estree';
import { matchModularProduct } from '../analyze/modular-products.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getResultExpressions } from '../lower/traverse.ts';
import * as b from './builders.ts';
import { OPERATOR_FUNCTIONS } from './checked-arithmetic.ts';
import { emitValue, emitValues } from './expressions.ts';
import type { Frame } from './frame.ts';
import { emitControl, type Control } from './statements.ts';

const COMPARISONS = {
  '==': 'areEqual',
  '!=': 'areEqual',
  '<': 'isLessThan',
  '>': 'isGreaterThan',
  '<=': 'isAtMost',
  '>=': 'isAtLeast',
} as const;

export function getNativeOperator(operator: ir.Operator): es.BinaryOperator {
  return operator === '==' || operator === '!=' ? `${operator}=` : operator;
}

export function isDouble(frame: Frame, node: ir.Expression): boolean {
  return frame.analysis.getKind(node) === 'Float';
}

/** Whether `node` is computed as an unboxed double. */
export function isUnboxed(frame: Frame, node: ir.Expression): boolean {
  const isComputedHere =
    node.kind === 'primitive'
      ? node.intrinsic === 'negate'
      : ['variable', 'constant', 'operation'].includes(node.kind);
  return isComputedHere && isDouble(frame, node);
}

export function emitBoxedFloat(frame: Frame, double: es.Expression): es.Expression {
  return b.newExpression(frame.prelude.referenceRuntime('Float'), [double]);
}

/** Returns the unboxed double of `node`, which must be known to be a Float. */
export function emitDouble(frame: Frame, node: ir.Expression): es.Expression {
  if (getResultExpressions(node)) return emitControl(frame, node as Control, emitDouble);
  if (isUnboxed(frame, node)) {
    if (node.kind === 'variable') return frame.getIdentifier(node);
    if (node.kind === 'constant') return b.literal(node.value);
    if (node.kind === 'primitive') return b.unary('-', emitDouble(frame, node.args[0]!));
    if (node.kind === 'operation') {
      const name = OPERATOR_FUNCTIONS[node.operator as ir.ArithmeticOperator].doubles!;
      return frame.callRuntime(name, emitDoubleOperands(frame, node), node.site);
    }
  }
  return b.member(emitValue(frame, node), 'value');
}

/** Emits `value` in the representation of `variable`: unboxed if that is known to be a Float. */
export function emitForVariable(frame: Frame, variable: ir.Variable, value: ir.Expression): es.Expression {
  return isDouble(frame, variable) ? emitDouble(frame, value) : emitValue(frame, value);
}

export function emitArithmetic(
  frame: Frame,
  node: ir.Operation,
  operator: ir.ArithmeticOperator,
): es.Expression {
  const { general } = OPERATOR_FUNCTIONS[operator];
  const result = frame.callRuntime(general, emitValues(frame, [node.left, node.right]), node.site);
  const operands = matchModularProduct(node);
  if (!operands) return result;
  return b.logical('??', frame.callRuntime('tryModularProduct', emitValues(frame, operands)), result);
}

export function emitComparison(
  frame: Frame,
  node: ir.Operation,
  operator: keyof typeof COMPARISONS,
): es.Expression {
  const [direct, general] = [getNativeOperator(operator), COMPARISONS[operator]];
  const [left, right] = [node.left, node.right].map(frame.analysis.getKind);
  if (left === 'Float' && right === 'Float') return b.binary(direct, ...emitDoubleOperands(frame, node));
  const operands = emitValues(frame, [node.left, node.right]) as [es.Expression, es.Expression];
  // JavaScript orders strings by UTF-16 code unit and ral by code point, so only string equality is native.
  if (left && left === right && (left === 'Int' || general === 'areEqual'))
    return b.binary(direct, ...operands);
  const result = frame.callRuntime(general, operands, node.site);
  return operator === '!=' ? b.unary('!', result) : result;
}

function emitDoubleOperands(
  frame: Frame,
  { left, right, site }: ir.Operation,
): [es.Expression, es.Expression] {
  const emitOperand = (node: ir.Expression): es.Expression =>
    (isDouble(frame, node) ? emitDouble : emitValue)(frame, node);
  const promoteToDouble = (node: ir.Expression, value: es.Expression): es.Expression =>
    isDouble(frame, node) ? value : frame.callRuntime('toDouble', [value], site);
  // A non-numeric left operand must fail only after the right operand has been evaluated.
  const bindsRightOperand = !isDouble(frame, left) && frame.analysis.getEffects(right) !== Effect.None;
  const [first, second] = frame.emitInOrder([
    () => emitOperand(left),
    () => (bindsRightOperand ? frame.bindTemporary(emitOperand(right)) : emitOperand(right)),
  ]) as [es.Expression, es.Expression];
  return [promoteToDouble(left, first), promoteToDouble(right, second)];
}
