/** Finds operations on two values whose solved types make the outcome certain, or a failure. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import type { Span } from '../../syntax/diagnostic.ts';
import type { Call, Spread, Value } from '../core.ts';
import type { CheckError } from '../errors/type-error.ts';
import { resolveTerm, type Term, type Thunk, type Type } from '../types/type.ts';
import { uncurryType } from '../types/view.ts';
import type { Inference } from './inference.ts';
import { findDefinition } from './origins.ts';

export interface Operand {
  readonly value: Value;
  readonly type: Type;
}

/** A call of a builtin that compares two values of unrelated types. */
export interface Comparison {
  readonly call: Call;
  readonly operands: readonly [Operand, Operand];
}

/** Records a `call` of `builtin`, which compares its arguments. One that is declared a list stands for its items. */
export function recordComparison(
  inference: Inference,
  builtin: Builtin,
  call: Call,
  types: readonly Type[],
): void {
  if (types.length !== 2 || call.args.every(isLiteral)) return;
  const [first, second] = types as [Type, Type];
  if (resolveTerm(first) === resolveTerm(second)) return;
  const [parameters] = uncurryType((inference.getBuiltinScheme(builtin) as Thunk).parts[0]);
  const getOperand = (index: number): Operand => {
    const type = resolveTerm(types[index]!);
    const isItemwise = resolveTerm(parameters[index]!).kind === 'List' && type.kind === 'List';
    return { value: call.args[index] as Value, type: isItemwise ? type.parts[0] : type };
  };
  const operands = [getOperand(0), getOperand(1)] as const;
  inference.comparisons.push({ call, operands });
  // If an operand is a parameter, its type is known only at the calls of the function.
  if (getCategory(operands[0].type) !== getCategory(operands[1].type))
    for (const { type } of operands) inference.instantiations.watchVariable(type);
}

function isLiteral(value: Value | Spread): boolean {
  switch (value.kind) {
    case 'list':
      return value.items.every(isLiteral);
    case 'map':
      return value.entries.every((entry) => isLiteral(entry.value));
    case 'variant':
      return !value.payload || isLiteral(value.payload);
    default:
      return value.kind === 'literal' || value.kind === 'thunk';
  }
}

/** Two values can be equal only if their categories are. Unit has none, since any decoded value may be `null`. */
function getCategory(type: Term): string | undefined {
  const { kind } = resolveTerm(type);
  if (kind === 'variable' || kind === 'Unit') return undefined;
  return kind === 'Float' ? 'Int' : kind === 'Record' ? 'Map' : kind;
}

function areIncomparable(a: Type, b: Type): boolean {
  const [left, right] = [resolveTerm(a), resolveTerm(b)];
  const [x, y] = (
    left.kind === 'List' && right.kind === 'List' ? [left.parts[0], right.parts[0]] : [left, right]
  ).map(getCategory);
  return x !== undefined && y !== undefined && x !== y;
}

export function findIncomparableOperands(inference: Inference): CheckError[] {
  const errors: CheckError[] = [];
  const comparedTypes = new Map<Term, { readonly operand: Operand; readonly span: Span }[]>();
  for (const { call, operands } of inference.comparisons) {
    const [left, right] = operands;
    const { span } = call;
    if (areIncomparable(left.type, right.type) || testsDefaultedVariable(inference, operands))
      errors.push({ kind: 'incomparable', span, operands });
    const [open, known] = resolveTerm(left.type).kind === 'variable' ? operands : [right, left];
    const variable = resolveTerm(open.type);
    if (variable.kind !== 'variable' || getCategory(known.type) === undefined) continue;
    if (!comparedTypes.has(variable)) comparedTypes.set(variable, []);
    comparedTypes.get(variable)!.push({ operand: known, span });
  }
  for (const [variable, comparisons] of comparedTypes) {
    for (const { type, use } of inference.instantiations.getInstances(variable)) {
      const instance = resolveTerm(type);
      if (instance.kind === 'variable' && !comparedTypes.has(instance))
        comparedTypes.set(instance, comparisons);
      // A function that compares its parameter with several types dispatches on the type.
      if (!comparisons.every(({ operand }) => areIncomparable(instance, operand.type))) continue;
      const { operand, span: comparison } = comparisons[0]!;
      errors.push({
        kind: 'incomparable-argument',
        span: use,
        type: instance,
        other: operand.type,
        comparison,
      });
    }
  }
  return errors;
}

/** Whether one operand is Unit and the other is `get $ENV NAME DEFAULT`, which is always a String. */
function testsDefaultedVariable(inference: Inference, operands: Comparison['operands']): boolean {
  if (!operands.some(({ type }) => resolveTerm(type).kind === 'Unit')) return false;
  return operands.some(({ value }) => {
    const call = findDefinition(inference, value);
    if (call.kind !== 'call' || call.callee.kind !== 'builtin' || !call.callee.builtin.takesMapDefault)
      return false;
    return call.args[0] !== undefined && findDefinition(inference, call.args[0] as Value).kind === 'ambient';
  });
}

/** Returns an error for each operand of arithmetic whose solved type is not a number. */
export function findNonNumericOperands({ arithmeticOperands }: Inference): CheckError[] {
  return arithmeticOperands
    .filter(({ type }) => (getCategory(type) ?? 'Int') !== 'Int')
    .map(({ value, type }) => ({ kind: 'non-numeric', span: value.span, type }));
}
