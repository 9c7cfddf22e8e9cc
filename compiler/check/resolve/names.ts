import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import type { Diagnostic, Span } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { isScopeKeyword } from '../../syntax/words.ts';
import type { Ambient, Binder, BuiltinName, Value, Variable } from '../core.ts';
import { isEcho } from '../nodes.ts';
import { reportDiagnostic, type Context } from './context.ts';
import {
  createControlFormAsValueError,
  createHandlerAsValueError,
  createScriptWithoutFileError,
  createUnboundVariableError,
} from './messages.ts';
import { findNearestName } from '../../../runtime/base/nearest-name.ts';

export const AMBIENT_NAMES: readonly Ambient['name'][] = [
  'ENV',
  'ARGS',
  'STATUS',
  'CWD',
  'USER',
  'NPROC',
  'SCRIPT',
];

/** Each suggestion scans every name in scope, so none is computed after this many diagnostics. */
const MAX_SUGGESTIONS = 50;

export interface NameResolution {
  readonly value: Variable | BuiltinName | undefined;
  readonly scopes: readonly Binder[];
}

/** Resolves `name` to a binding or else a builtin, and lists the dynamic `source` scopes that may shadow it. */
function lookUpValue(context: Context, name: string, span: Span): NameResolution {
  const { binder, scopes } = context.scope.lookup(name);
  if (binder) {
    const { unreferencedInherited } = context.resolution;
    if (unreferencedInherited.size > 0) unreferencedInherited.delete(binder);
    return { value: { kind: 'variable', span, binder }, scopes };
  }
  const builtin = BUILTINS.get(name);
  return { value: builtin && { kind: 'builtin', span, builtin }, scopes };
}

/** Resolves `name` as the head of a bare call, where a handler may take the place of a builtin. */
export function lookUpName(context: Context, name: string, span: Span): NameResolution {
  const found = lookUpValue(context, name, span);
  const { overridden, overriddenHeads, options } = context.resolution;
  if (found.value?.kind !== 'builtin' || !overridden.has(name)) return found;
  overriddenHeads.push(found.value);
  return options.isBuiltinCall?.(found.value.builtin, span) ? found : { ...found, value: undefined };
}

export function resolveVariable(context: Context, variable: Ast.Variable): Value {
  const { name, span } = variable;
  const { value, scopes } = lookUpValue(context, name, span);
  if (!value && isAmbient(name)) {
    const isEntry = context.loader === undefined;
    if (name === 'SCRIPT' && isEntry && context.resolution.options.anonymous)
      reportDiagnostic(context, createScriptWithoutFileError(span));
    const ambient: Ambient = { kind: 'ambient', span, name };
    return scopes.length > 0 ? { kind: 'sourced', span, name, scopes, otherwise: ambient } : ambient;
  }
  if (scopes.length > 0 && !isScopeKeyword(name))
    return { kind: 'sourced', span, name, scopes, otherwise: value };
  if (value) return value;
  reportDiagnostic(context, diagnoseUnboundName(context, variable));
  return { kind: 'invalid', span };
}

export function isAmbient(name: string): name is Ambient['name'] {
  return (AMBIENT_NAMES as readonly string[]).includes(name);
}

function diagnoseUnboundName({ scope, resolution }: Context, variable: Ast.Variable): Diagnostic {
  const { name } = variable;
  if (isScopeKeyword(name)) return createControlFormAsValueError(variable);
  if (isEcho(name) || resolution.handledNames.has(name)) return createHandlerAsValueError(variable);
  if (resolution.diagnostics.length >= MAX_SUGGESTIONS)
    return createUnboundVariableError(variable, undefined, undefined);
  const bound = scope.listNames();
  const prefix = bound.find((candidate) => name.startsWith(`${candidate}-`));
  // `$HOME` and `$(date)` are bash syntax, so no similarly named builtin is suggested.
  const isBashSyntax =
    name === name.toUpperCase() || variable.span.file.text[variable.span.start + 1] === '(';
  const candidates = isBashSyntax ? bound : [...bound, ...AMBIENT_NAMES, ...BUILTINS.keys()];
  return createUnboundVariableError(variable, findNearestName(name, candidates), prefix);
}
