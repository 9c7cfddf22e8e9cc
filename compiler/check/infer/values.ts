import type { Span } from '../../syntax/diagnostic.ts';
import type { Binary, Literal, Thunk, Unary, Value } from '../core.ts';
import type { TextOperand } from '../gate/text-operands.ts';
import * as types from '../types/type.ts';
import { BOOL, resolveTerm, STRING, UNIT, type Type } from '../types/type.ts';
import { inferResult } from './boundaries.ts';
import { inferList, inferMap } from './collections.ts';
import { inferSequence } from './computations.ts';
import { inferIndex } from './indexing.ts';
import type { Inference } from './inference.ts';
import { inferAmbient, inferBinder, inferBuiltin, inferSourcedName } from './names.ts';
import { bindPattern } from './patterns.ts';

const COMPARISONS: readonly string[] = ['==', '!=', '<', '>', '<=', '>='];

export function inferValue(inference: Inference, value: Value): Type {
  switch (value.kind) {
    case 'literal':
      return getLiteralType(value);
    case 'interpolation':
      for (const part of value.parts) inferTextOperand(inference, part, 'string');
      return STRING;
    case 'tilde':
      return STRING;
    case 'variable':
      return inferBinder(inference, value.binder, value.span);
    case 'builtin':
      return inferBuiltin(inference, value);
    case 'ambient':
      return inferAmbient(inference, value);
    case 'sourced':
      return inferSourcedName(inference, value);
    case 'list':
      return inferList(inference, value);
    case 'map':
      return inferMap(inference, value);
    case 'variant': {
      const payload = value.payload ? inferValue(inference, value.payload) : UNIT;
      return types.createVariantType([[value.tag, payload]], inference.createFreshVariable());
    }
    case 'thunk':
      return inferStoredThunk(inference, value);
    case 'index':
      return inferIndex(inference, value);
    case 'unary':
      return inferUnary(inference, value);
    case 'binary':
      return inferBinary(inference, value);
    case 'result':
      return inferResult(inference, value);
    case 'invalid':
      return inference.createFreshVariable();
  }
}

/** Infers a part of a string or the target of a redirect, and records it for the gate. */
export function inferTextOperand(inference: Inference, value: Value, usage: TextOperand['usage']): void {
  const type = inferValue(inference, value);
  if (resolveTerm(type) !== STRING) inference.textOperands.push({ usage, span: value.span, type });
}

function inferStoredThunk(inference: Inference, thunk: Thunk): Type {
  const { handlerAnalysis } = inference;
  return handlerAnalysis.visitRegion(handlerAnalysis.createRegion({ escapes: true }), () =>
    inferThunk(inference, thunk),
  );
}

/** Infers `value` where it is called immediately with `argumentCount` arguments, so that it does not escape. */
export function inferCallee(inference: Inference, value: Value, argumentCount: number, use: Span): Type {
  if (value.kind === 'variable') return inferBinder(inference, value.binder, use, argumentCount);
  if (value.kind === 'thunk' && value.parameters.length <= argumentCount) return inferThunk(inference, value);
  return inferValue(inference, value);
}

/** `firstParameterType` is given if the calling convention fixes the type of the first parameter. */
export function inferThunk(inference: Inference, thunk: Thunk, firstParameterType?: Type): types.Thunk {
  return types.createThunkType(inferFunction(inference, thunk, 0, firstParameterType));
}

/**
 * Returns the type of `thunk` from parameter `parameterIndex` on. `knownType` is that parameter's type, if
 * fixed.
 */
function inferFunction(
  inference: Inference,
  thunk: Thunk,
  parameterIndex: number,
  knownType?: Type,
): types.ComputationType {
  const pattern = thunk.parameters[parameterIndex];
  if (!pattern) return inferSequence(inference, thunk.body);
  const parameter = knownType ?? inference.createFreshVariable();
  bindPattern(inference, pattern, parameter);
  return types.createArrowType(parameter, inferFunction(inference, thunk, parameterIndex + 1));
}

function getLiteralType({ value }: Literal): Type {
  if (value === null) return UNIT;
  if (typeof value === 'string') return STRING;
  if (typeof value === 'boolean') return BOOL;
  return typeof value === 'bigint' ? types.INT : types.FLOAT;
}

function inferUnary(inference: Inference, { operator, operand }: Unary): Type {
  const type = inferValue(inference, operand);
  if (operator === '-') {
    recordArithmeticOperand(inference, operand, type);
    return type;
  }
  inference.expectType(type, BOOL, operand.span, { kind: 'logic', operator });
  return BOOL;
}

/** An arithmetic operator only unifies its operands. If their type stays a variable, the runtime checks them. */
function inferBinary(inference: Inference, { operator, left, right }: Binary): Type {
  const leftType = inferValue(inference, left);
  if (operator === '&&' || operator === '||') {
    inference.expectType(leftType, BOOL, left.span, { kind: 'logic', operator });
    inference.expectType(inferValue(inference, right), BOOL, right.span, { kind: 'logic', operator });
    return BOOL;
  }
  const rightType = inferValue(inference, right);
  const isComparison = COMPARISONS.includes(operator);
  if (isComparison && isNumber(leftType) && isNumber(rightType)) return BOOL;
  // A test for a missing value does not make the other operand Unit.
  const isEquality = operator === '==' || operator === '!=';
  if (isEquality && isUnitTest(resolveTerm(leftType), resolveTerm(rightType))) {
    for (const type of [leftType, rightType]) inference.variableUses?.recordUse(type, 'unit-test');
    return BOOL;
  }
  const isUnified = inference.expectType(rightType, leftType, right.span, {
    kind: 'operand',
    operator,
    other: left.span,
  });
  if (isComparison) return BOOL;
  if (!isUnified) return inference.createFreshVariable();
  if (operator === '/') inference.variableUses?.recordUse(leftType, 'division');
  if (operator === '%') inference.variableUses?.recordUse(leftType, 'remainder');
  // The innermost operation of `a + b + c` reports the type.
  if (left.kind !== 'binary') recordArithmeticOperand(inference, left, leftType);
  return leftType;
}

function recordArithmeticOperand(inference: Inference, value: Value, type: Type): void {
  if (!isNumber(type)) inference.arithmeticOperands.push({ value, type });
}

function isUnitTest(left: Type, right: Type): boolean {
  const kinds = [left.kind, right.kind];
  return kinds.includes('Unit') && kinds.includes('variable');
}

function isNumber(type: Type): boolean {
  const { kind } = resolveTerm(type);
  return kind === 'Int' || kind === 'Float';
}
