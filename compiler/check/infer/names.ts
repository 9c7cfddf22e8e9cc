import type { Span } from '../../syntax/diagnostic.ts';
import type { Ambient, Binder, BuiltinName, SourcedName } from '../core.ts';
import { solveVariable } from '../types/schemes.ts';
import {
  GENERIC_LEVEL,
  createListType,
  createMapType,
  resolveTerm,
  STRING,
  createUnknownFunctionType,
  type Type,
} from '../types/type.ts';
import { containsThunk } from '../types/view.ts';
import { instantiateBuiltin } from './builtins.ts';
import type { Inference } from './inference.ts';

/** `$STATUS` and `$NPROC` unify with anything, so that `[-j, $NPROC]` is a list of arguments. */
const AMBIENT_TYPES: Partial<Record<Ambient['name'], Type>> = {
  ARGS: createListType(STRING),
  ENV: createMapType(STRING),
  CWD: STRING,
  USER: STRING,
  SCRIPT: STRING,
};

/** Returns the type of `binder` at `use`. `argumentCount` is given if that use is a call. */
export function inferBinder(inference: Inference, binder: Binder, use: Span, argumentCount?: number): Type {
  const binding = inference.bindings.get(binder);
  // A name inherited from the program that sources this file has any type.
  if (!binding) return inference.createFreshVariable();
  if (binding.block) {
    const { region, arity } = binding.block;
    if (argumentCount !== undefined && argumentCount >= arity)
      inference.handlerAnalysis.addEntryPoint(region);
    else region.escapes = true;
    assumeArity(binding.scheme, arity);
  }
  const type = inference.instantiate(binding.scheme, use);
  if (binding.memberScheme) inference.variableUses?.recordUntypedInstance(binding.memberScheme, type);
  return type;
}

/**
 * Inside its recursive group a function's type is still a variable. Solves it to `arity` arrows to allow
 * partial application.
 */
function assumeArity(scheme: Type, arity: number): void {
  const body = resolveTerm(scheme.parts[0]!);
  if (body.kind !== 'variable' || body.level === GENERIC_LEVEL || arity === 0) return;
  solveVariable(body, createUnknownFunctionType(arity, body.level));
}

export function inferBuiltin(inference: Inference, { builtin, span }: BuiltinName): Type {
  if (builtin.requiresAnnotation) inference.report({ kind: 'missing-annotation', span, builtin });
  if (builtin.handlerOperation === 'install')
    inference.handlerAnalysis.addUnknownInstallation().activeFrom =
      inference.handlerAnalysis.advanceSequence();
  return instantiateBuiltin(inference, builtin);
}

export function inferAmbient(inference: Inference, { name }: Ambient): Type {
  inference.readsStatus ||= name === 'STATUS';
  const type = AMBIENT_TYPES[name] ?? inference.createFreshVariable();
  if (type.kind === 'variable') inference.variableUses?.recordHeterogeneous(type);
  return type;
}

export function inferSourcedName(inference: Inference, { otherwise }: SourcedName): Type {
  if (!otherwise || otherwise.kind === 'ambient') return inference.createUncheckedVariable();
  const type =
    otherwise.kind === 'builtin'
      ? inferBuiltin(inference, otherwise)
      : inferBinder(inference, otherwise.binder, otherwise.span);
  return widenToUnknown(inference, type);
}

/**
 * Widens `type` for a binding that a dynamic `source` may have replaced. A data type becomes a fresh
 * variable. A type that contains a thunk is kept, because its route determines whether output is captured.
 */
export function widenToUnknown(inference: Inference, type: Type): Type {
  return containsThunk(type) ? type : inference.createUncheckedVariable();
}
