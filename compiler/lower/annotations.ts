/** Lowers the validation of annotated values. */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import { createDescriptor } from '../check/annotations/descriptor.ts';
import type * as core from '../check/core.ts';
import type { Validation, ValidationTarget } from '../check/inference-results.ts';
import { unwrapType } from '../syntax/type-ast.ts';
import { lowerBuiltinCall } from './builtins.ts';
import { lowerArguments } from './collections.ts';
import { SCALAR_KINDS } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import { createArray, createConstant, createPureCall, createRecord } from './nodes.ts';
import { lowerValue } from './values.ts';

/** Returns `value`, which is the value of `target`, validated if an annotation requires that. */
export function wrapInValidation(
  lowering: Lowering,
  target: ValidationTarget,
  value: ir.Expression,
  cx: ir.Context,
): ir.Expression {
  const validation = lowering.annotations.validations.get(target);
  if (!validation || validation.decoder) return value;
  const type = unwrapType(validation.type);
  const result = SCALAR_KINDS.find((kind) => type.kind === 'named' && kind === type.name);
  const args = [value, lowerDescriptor(lowering, validation, cx)];
  return { ...createPureCall('validateValue', args, target.span), result, integerBound: 'arguments' };
}

export function isAnnotatedDecoderCall(lowering: Lowering, node: core.Call): boolean {
  return lowering.annotations.validations.get(node)?.decoder !== undefined;
}

/** Lowers a call to the variant of a decoder that takes the annotated type as its last argument. */
export function lowerAnnotatedDecoderCall(
  lowering: Lowering,
  node: core.Call,
  cx: ir.Context,
): ir.Expression {
  const validation = lowering.annotations.validations.get(node)!;
  const decoder = validation.decoder!;
  const builtin: Builtin = {
    ...decoder,
    implementation: decoder.withAnnotation!,
    parameters: [...decoder.parameters, 'type'],
    auditAs: { name: decoder.name, argumentIndexes: [...decoder.parameters.keys()] },
  };
  const args = [...lowerArguments(lowering, node.args, cx).items, lowerDescriptor(lowering, validation, cx)];
  return lowerBuiltinCall(
    lowering,
    { kind: 'builtin', span: node.callee.span, builtin },
    args,
    cx,
    node.span,
  );
}

/** Marks a default, which is already an expression, among the plain data of a descriptor. */
class LoweredDefault {
  constructor(readonly expression: ir.Expression) {}
}

function lowerDescriptor(lowering: Lowering, validation: Validation, cx: ir.Context): ir.Expression {
  return lowerData(
    createDescriptor(validation, (value) => new LoweredDefault(lowerValue(lowering, value, cx))),
  );
}

function lowerData(data: unknown): ir.Expression {
  if (typeof data === 'string') return createConstant(data);
  if (data instanceof LoweredDefault) return data.expression;
  if (Array.isArray(data)) return createArray(data.map(lowerData));
  return createRecord(Object.entries(data as object).map(([key, value]) => [key, lowerData(value)]));
}
