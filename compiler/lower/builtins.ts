import type { Site } from '../../runtime/base/site.ts';
import type { Builtin, BuiltinEffect } from '../../runtime/builtins/builtin.ts';
import { precompilePattern } from '../../runtime/builtins/regex/engine/precompile.ts';
import type * as core from '../check/core.ts';
import { getBuiltinSignature } from '../check/types/notation.ts';
import type { Span } from '../syntax/diagnostic.ts';
import { recordHandler } from './commands.ts';
import { Effect, SCALAR_KINDS, STREAM_EFFECTS } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import {
  createArray,
  createBlock,
  createBody,
  createFunctionCall,
  createContextCall,
  createPureCall,
  bindTemporary,
  createCommandSite,
  createVariable,
  type CallProperties,
} from './nodes.ts';
import { emitStatusUpdate } from './status.ts';

const BEHAVIORS: Record<
  Exclude<BuiltinEffect, 'pure'>,
  CallProperties & { readonly callsArguments?: true }
> = {
  reads: { effects: Effect.Reads },
  writes: { effects: Effect.Writes },
  'changes-shell': { effects: Effect.ChangesShell },
  iterates: { effects: Effect.Loops, callsArguments: true },
  streams: { effects: Effect.Loops, callsEscaped: true },
  suspends: { effects: STREAM_EFFECTS, callsArguments: true, callsEscaped: true },
  spawns: { effects: STREAM_EFFECTS | Effect.Spawns, callsArguments: true },
  loads: { effects: Effect.All, callsEscaped: true },
};

/** Lowers a builtin that is used as a value to a closure that calls it. */
export function lowerBuiltinValue(lowering: Lowering, { builtin, span }: core.BuiltinName): ir.Expression {
  if (builtin.constant) return createPureCall(getRuntimeName(builtin), []);
  const context = createVariable('cx');
  const parameters = builtin.parameters.map(createVariable);
  const native = { name: builtin.name, boundArguments: [] };
  const signature = { parameters: builtin.parameters, ...(!builtin.prelude && { native }) };
  const invocation = lowerSaturatedCall(lowering, builtin, parameters, context, span);
  return { kind: 'closure', fn: { context, parameters, signature, span, body: invocation } };
}

export function lowerBuiltinCall(
  lowering: Lowering,
  callee: core.BuiltinName,
  args: readonly ir.Expression[],
  cx: ir.Context,
  span: Span,
): ir.Expression {
  const { builtin } = callee;
  const arity = builtin.parameters.length;
  if (builtin.constant || args.length < arity)
    return createFunctionCall(lowerBuiltinValue(lowering, callee), cx, args, span);
  if (args.length === arity) return lowerSaturatedCall(lowering, builtin, args, cx, span);
  const statements: ir.Statement[] = [];
  const operands = args.map((arg) => bindTemporary(arg, 'operand', statements));
  const result = lowerSaturatedCall(lowering, builtin, operands.slice(0, arity), cx, span);
  return createBlock(statements, createFunctionCall(result, cx, operands.slice(arity), span));
}

/** Wraps the call of a builtin or `echo` so that an active audit records it, with `getAuditedArguments(args)`. */
export function wrapInAudit(
  lowering: Lowering,
  args: readonly ir.Expression[],
  cx: ir.Context,
  site: Site,
  createCall: (args: readonly ir.Expression[], cx: ir.Context) => ir.Expression,
  getAuditedArguments: (args: readonly ir.Expression[]) => ir.Expression = createArray,
): ir.Expression {
  if (!lowering.features.has('audit')) return createCall(args, cx);
  const statements: ir.Statement[] = [];
  const operands = args.map((arg) => bindTemporary(arg, 'operand', statements));
  const callBody = createBody(site, (inner) => createCall(operands, inner));
  const behavior = { effects: Effect.None };
  return createBlock(
    statements,
    createContextCall('observeBuiltin', cx, [getAuditedArguments(operands), callBody], site, behavior),
  );
}

/** Lowers a call that passes exactly one argument for each parameter of `builtin`. */
function lowerSaturatedCall(
  lowering: Lowering,
  builtin: Builtin,
  args: readonly ir.Expression[],
  cx: ir.Context,
  span: Span,
): ir.Expression {
  recordRequirements(lowering, builtin, args, span);
  const { auditAs } = builtin;
  const site = createCommandSite(span, builtin.name);
  const createCall = (operands: readonly ir.Expression[], context: ir.Context): ir.Expression =>
    createPrimitiveCall(lowering, builtin, operands, context, site);
  let result: ir.Expression;
  if (auditAs) {
    result = wrapInAudit(lowering, args, cx, createCommandSite(span, auditAs.name), createCall, (operands) =>
      createArray(auditAs.argumentIndexes.map((index) => operands[index]!)),
    );
  } else if (builtin.prelude || builtin.recordsOwnAudit) result = createCall(args, cx);
  else result = wrapInAudit(lowering, args, cx, site, createCall);
  return emitStatusUpdate(lowering, builtin.status, result, cx);
}

/** Records the features, commands, regexes and handlers that the program needs for this call. */
function recordRequirements(
  lowering: Lowering,
  builtin: Builtin,
  args: readonly ir.Expression[],
  span: Span,
): void {
  const { effect, requiredFeatures, commands, parameters, regexParameter, handlerOperation } = builtin;
  if (effect === 'loads') lowering.recordUnknownLoad(span);
  if (builtin.commandForm) lowering.computedCommands.add(span);
  if (requiredFeatures) lowering.requireFeatures(...requiredFeatures);
  commands?.forEach((command) => lowering.commands.add(command));
  if (regexParameter) recordRegex(lowering, args[parameters.indexOf(regexParameter)]);
  if (handlerOperation === 'install')
    recordHandler(lowering, args[0]?.kind === 'constant' ? String(args[0].value) : undefined);
}

/** Translates a constant `pattern` to a JavaScript regex if possible, and else requires the linear engine. */
function recordRegex(lowering: Lowering, pattern: ir.Expression | undefined): void {
  const value = pattern?.kind === 'variable' ? pattern.constant : pattern;
  if (value?.kind !== 'constant') return lowering.requireFeatures('linear-regex');
  const text = String(value.value);
  const translation = lowering.patterns.get(text) ?? precompilePattern(text);
  if (translation) lowering.patterns.set(text, translation);
  else lowering.requireFeatures('linear-regex');
}

function createPrimitiveCall(
  lowering: Lowering,
  builtin: Builtin,
  args: readonly ir.Expression[],
  cx: ir.Context,
  site: Site,
): ir.Primitive {
  const name = getRuntimeName(builtin);
  const { resultKind } = getBuiltinSignature(builtin);
  const result = builtin.hasUncheckedResultKind
    ? undefined
    : SCALAR_KINDS.find((kind) => kind === resultKind);
  const facts = {
    ...builtin.traits,
    ...(builtin.handlerOperation === 'install' && { handlerIndex: 1 }),
    result,
  };
  if (builtin.withStatus && lowering.features.has('status')) {
    const statusVariant = builtin.withStatus as ir.RuntimeName;
    return { ...createContextCall(statusVariant, cx, args, site, { effects: Effect.None }), ...facts };
  }
  if (builtin.effect === 'pure') return { ...createPureCall(name, args, site), ...facts };
  const { callsArguments, ...behavior } = BEHAVIORS[builtin.effect];
  const callbacks = callsArguments ? getCallbackArities(builtin) : new Map<number, number>();
  return { ...createContextCall(name, cx, args, site, { ...behavior, callbacks }), ...facts };
}

/** Maps the index of each callback parameter of `builtin` to the arity of the callback. */
export function getCallbackArities(builtin: Builtin): Map<number, number> {
  const arities = new Map<number, number>();
  getBuiltinSignature(builtin).callbackArities.forEach((arity, index) => {
    if (arity !== undefined) arities.set(index, arity);
  });
  return arities;
}

function getRuntimeName(builtin: Builtin): ir.RuntimeName {
  return builtin.implementation as ir.RuntimeName;
}
