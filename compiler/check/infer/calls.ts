/** Application. Blocks, functions and builtins are curried. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { completeArgumentType } from '../annotations/declared-types.ts';
import type { Call, Command, Value } from '../core.ts';
import type { CheckError } from '../errors/type-error.ts';
import { solveVariable } from '../types/schemes.ts';
import {
  createArrowType,
  createReturnerType,
  resolveTerm,
  createThunkType,
  createUnknownFunctionType,
} from '../types/type.ts';
import type { Arrow, ComputationType, Term, Type } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import { getImmediateCallbackArities, checkBuiltinArguments, inferCalledBuiltin } from './builtins.ts';
import { inferCommand } from './commands.ts';
import { recordComparison } from './comparisons.ts';
import type { Inference } from './inference.ts';
import { widenToUnknown } from './names.ts';
import { inferCallee, inferValue } from './values.ts';

export function inferCall(inference: Inference, call: Call): ComputationType {
  const result = tryInferCall(inference, call);
  if (!isCheckError(result)) return result;
  if (call.callee.kind !== 'sourced' || appliesToAnyCallee(result)) inference.report(result);
  return inference.createFreshVariable();
}

/**
 * Infers a call whose head a dynamic `source` may have rebound. `otherwise` determines the route; its errors
 * are suppressed.
 */
export function inferSourcedCall(inference: Inference, otherwise: Call | Command): ComputationType {
  if (otherwise.kind === 'command') return inferCommand(inference, otherwise, false);
  const result = tryInferCall(inference, otherwise);
  if (isCheckError(result)) {
    if (appliesToAnyCallee(result)) inference.report(result);
    return inference.createFreshVariable();
  }
  const type = resolveTerm(result);
  if (type.kind !== 'returner' || resolveTerm(type.parts[0]).kind !== 'value') return type;
  return createReturnerType(type.parts[0], widenToUnknown(inference, type.parts[1]));
}

/** Whether the error applies whatever a dynamic `source` binds the callee to: no value accepts a spread. */
function appliesToAnyCallee({ kind }: CheckError): boolean {
  return kind === 'spread-applied';
}

function isCheckError(result: ComputationType | CheckError): result is CheckError {
  return 'span' in result;
}

/**
 * Returns the type of `call`, or only its first error, so that swapped arguments, for example, are reported
 * once.
 */
function tryInferCall(inference: Inference, call: Call): ComputationType | CheckError {
  const { callee, args, span } = call;
  const builtin = callee.kind === 'builtin' ? callee.builtin : undefined;
  const arities = builtin && getImmediateCallbackArities(builtin, args.length);
  const calleeType = builtin ? undefined : inferCallee(inference, callee, args.length, span);
  const argumentTypes = inferArguments(inference, call, arities);

  const spread = args.find(isSpread);
  if (spread) return { kind: 'spread-applied', span: spread.span, call };
  if (builtin && hasArityMismatch(call, builtin))
    return { kind: 'builtin-arity', span, builtin, argumentCount: args.length };

  const result = applyArguments(
    inference,
    call,
    calleeType ?? inferCalledBuiltin(inference, call, argumentTypes),
    argumentTypes,
  );
  if (!builtin || isCheckError(result)) return result;
  recordBuiltinArguments(inference, builtin, call, argumentTypes);
  return checkBuiltinArguments(builtin, call, argumentTypes) ?? result;
}

/** Records the arguments that are checked after all types are solved. */
function recordBuiltinArguments(
  inference: Inference,
  builtin: Builtin,
  call: Call,
  types: readonly Type[],
): void {
  if (builtin.comparesArguments) recordComparison(inference, builtin, call, types);
  const roles = inference.getCallbackRoles(builtin);
  for (let index = 0; index < types.length; index++)
    if (roles[index]) inference.callbackTypes.set(call.args[index] as Value, types[index]!);
}

/** If `call` applies a strict builtin to too few arguments, returns the type of the remaining function. */
export function getUnsaturatedBuiltinType(inference: Inference, call: Call): ComputationType | undefined {
  if (call.callee.kind !== 'builtin' || call.args.some(isSpread)) return undefined;
  const { builtin } = call.callee;
  const missing = builtin.parameters.length - call.args.length;
  return missing > 0 && hasArityMismatch(call, builtin)
    ? createUnknownFunctionType(missing, inference.level)
    : undefined;
}

function isSpread({ kind }: Call['args'][number]): boolean {
  return kind === 'spread';
}

function hasArityMismatch({ bare, args }: Call, { strict, parameters }: Builtin): boolean {
  return bare && strict === true && args.length !== parameters.length;
}

/** Infers block literals last, because the other arguments are evaluated before any block can run. */
function inferArguments(
  inference: Inference,
  { args }: Call,
  callbackArities: readonly (number | undefined)[] | undefined,
): Type[] {
  const types = new Array<Type>(args.length);
  for (let index = 0; index < args.length; index++) {
    const argument = args[index]!;
    if (argument.kind === 'thunk') continue;
    const value = argument.kind === 'spread' ? argument.value : argument;
    types[index] = inferArgument(inference, value, callbackArities?.[index]);
  }
  for (let index = 0; index < args.length; index++) {
    types[index] ??= inferArgument(inference, args[index] as Value, callbackArities?.[index]);
  }
  return types;
}

function inferArgument(inference: Inference, value: Value, callbackArity: number | undefined): Type {
  return callbackArity === undefined
    ? inferValue(inference, value)
    : inference.handlerAnalysis.visitLoop(() => inferCallee(inference, value, callbackArity, value.span));
}

function applyArguments(
  inference: Inference,
  call: Call,
  callee: Type,
  args: readonly Type[],
): ComputationType | CheckError {
  let type = getThunkBody(inference, callee);
  if (!type) return { kind: 'not-callable', span: call.callee.span, type: callee, call };
  for (let index = 0; index < args.length; index++) {
    const found = completeArgumentType(inference, call, index, args[index]!);
    const { span } = call.args[index]!;
    const next = getNextArrow(inference, type);
    if (!next) return { kind: 'extra-argument', span, call, parameterCount: index };
    const expected = next.parts[0];
    const cause = unifyTypes(found, expected);
    if (cause)
      return { kind: 'mismatch', span, found, expected, cause, reason: { kind: 'argument', call, index } };
    type = next.parts[1];
  }
  return type;
}

/** Returns the computation type that forcing `value` runs, or undefined if `value` cannot be a thunk. */
function getThunkBody(inference: Inference, value: Type): ComputationType | undefined {
  const type = resolveTerm(value);
  if (type.kind === 'Thunk') return type.parts[0];
  if (type.kind !== 'variable') return undefined;
  const body = inference.createFreshVariable();
  solveVariable(type, createThunkType(body));
  return body;
}

/**
 * Returns the arrow type that takes the next argument. Extra arguments apply to the thunk that a call
 * returns.
 */
function getNextArrow(inference: Inference, computation: ComputationType): Arrow | undefined {
  let type = resolveTerm(computation);
  let unfolded: Set<Term> | undefined;
  while (type.kind === 'returner') {
    const body = unfolded?.has(type) ? undefined : getThunkBody(inference, type.parts[1]);
    if (!body) return undefined;
    (unfolded ??= new Set()).add(type);
    type = resolveTerm(body);
  }
  if (type.kind === 'arrow') return type;
  const next = createArrowType(inference.createFreshVariable(), inference.createFreshVariable());
  solveVariable(type, next);
  return next;
}
