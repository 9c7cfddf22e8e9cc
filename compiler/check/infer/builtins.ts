/** The typing rules that a builtin declares beside its type. */
import type { Builtin, BuiltinEffect } from '../../../runtime/builtins/builtin.ts';
import { inferDecoder } from '../annotations/validations.ts';
import type { BuiltinName, Call } from '../core.ts';
import type { CheckError } from '../errors/type-error.ts';
import { getBuiltinSignature, parseScheme } from '../types/notation.ts';
import { findFieldType } from '../types/rows.ts';
import { instantiateScheme } from '../types/schemes.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { collectSubterms, getTypeView } from '../types/view.ts';
import { recordDynamicAlias } from './handlers.ts';
import type { Inference } from './inference.ts';

/** Builtins with these effects call their callbacks under the caller's handlers, and store none. */
const IMMEDIATE_CALLBACK_EFFECTS: readonly BuiltinEffect[] = ['iterates', 'spawns'];

/** Returns the arity of each callback parameter, if a call with `argumentCount` arguments runs them immediately. */
export function getImmediateCallbackArities(
  builtin: Builtin,
  argumentCount: number,
): readonly (number | undefined)[] | undefined {
  if (!IMMEDIATE_CALLBACK_EFFECTS.includes(builtin.effect) || argumentCount < builtin.parameters.length)
    return undefined;
  return getBuiltinSignature(builtin).callbackArities;
}

export function inferCalledBuiltin(inference: Inference, call: Call, args: readonly Type[]): Type {
  const { builtin } = call.callee as BuiltinName;
  if (builtin.handlerOperation === 'install') recordDynamicAlias(inference, call);
  const overload = args[0] && findOverload(builtin, resolveTerm(args[0]).kind);
  const type = instantiateBuiltin(inference, builtin, overload ? parseScheme(`{${overload}}`) : undefined);
  return builtin.withAnnotation ? inferDecoder(inference, call, builtin, type) : type;
}

export function instantiateBuiltin(
  inference: Inference,
  builtin: Builtin,
  scheme = inference.getBuiltinScheme(builtin),
): Type {
  const { variableUses, level } = inference;
  const type = instantiateScheme(scheme, level);
  // `stream-nil` has no element, and `fail` and `exit`, whose route is free, have no result.
  const isEmptyConstant = builtin.effect === 'pure' && builtin.parameters.length === 0;
  const view = variableUses && !isEmptyConstant ? getTypeView(type) : undefined;
  if (view?.kind !== 'Thunk') return type;
  const supplied = collectSubterms(view.parameters);
  if (builtin.commandForm) for (const term of supplied) variableUses!.recordUse(term, 'argument');
  if (builtin.numericParameter)
    variableUses!.recordUse(
      view.parameters[builtin.parameters.indexOf(builtin.numericParameter)]!,
      'arithmetic',
    );
  if (view.route === 'either') return type;
  for (const term of collectSubterms([view.result])) {
    if (term.kind !== 'variable' || supplied.has(term)) continue;
    // A pure builtin decodes nothing, so this variable stands for values that no one type describes.
    if (builtin.effect === 'pure') variableUses!.recordHeterogeneous(term);
    else variableUses!.recordUse(term, 'unchecked');
  }
  return type;
}

/** Returns the type that replaces that of `builtin` for a first argument of `argumentKind`. */
function findOverload(builtin: Builtin, argumentKind: Type['kind']): string | undefined {
  if (argumentKind === 'List') return builtin.listOverloadType;
  // An argument of unknown type may be either a message or a failure record.
  const mayBeMessage = argumentKind === 'String' || argumentKind === 'variable';
  return builtin.takesFailureRecord && mayBeMessage ? 'a -> b @m' : undefined;
}

export function checkBuiltinArguments(
  builtin: Builtin,
  call: Call,
  args: readonly Type[],
): CheckError | undefined {
  return builtin.takesFailureRecord && args[0] ? checkFailureRecord(call.args[0]!, args[0]) : undefined;
}

function checkFailureRecord(argument: Call['args'][number], type: Type): CheckError | undefined {
  const findField = (key: string): Call['args'][number] | undefined =>
    argument.kind === 'map'
      ? argument.entries.findLast((entry) => entry.kind === 'entry' && entry.key === key)?.value
      : undefined;
  const status = findField('status');
  if (status?.kind === 'literal' && status.value === 0n) return { kind: 'zero-status', span: status.span };

  const record = resolveTerm(type);
  const message = record.kind === 'Record' && findFieldType(record.parts[0], 'message');
  if (!message || ['variable', 'String', 'Bytes'].includes(resolveTerm(message).kind)) return undefined;
  return { kind: 'failure-message', span: (findField('message') ?? argument).span, type: message };
}
