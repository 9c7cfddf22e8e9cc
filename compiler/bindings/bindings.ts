import { getDefaultParameterName } from '../../runtime/entry/host/description.ts';
import type * as core from '../check/core.ts';
import type { TypeCheckResult } from '../check/index.ts';
import { isPublicName } from '../check/nodes.ts';
import type { Type } from '../check/types/type.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { toCamelCase, RESERVED_WORDS } from '../emit/names.ts';
import type { Unit } from '../emit/unit.ts';

/** A public top-level binding, with its JavaScript name and type. */
export interface Binding {
  readonly binder: core.Binder;
  /** The JavaScript identifier. */
  readonly key: string;
  readonly type: Type;
  /** Whether it is a named export, in addition to a field of the script's result. */
  readonly isExported: boolean;
  /** The parameter names, if the definition is a function literal. */
  readonly parameters: readonly string[] | undefined;
  /** Whether it is a named export that may contain an Int outside the safe integer range. */
  readonly mayContainBigint: boolean;
}

/** Names that a module cannot export, with the reason for each. */
const RESERVED_EXPORTS = new Map([
  ['default', 'the default export runs the whole script'],
  ['then', 'JavaScript treats a module that exports `then` as a promise'],
  ['RalError', 'every module exports the class `RalError`'],
]);

const RENAME_HINT = 'rename it, or start its name with `_` to keep it private';

/** `dry-run` and `dry_run` become `dryRun`, while `MAX_RETRIES` stays as it is. */
export function toJavaScriptName(name: string): string {
  return toCamelCase(name.replace(/(?<=[a-z\d])_(?=[a-z])/g, '-'));
}

export function listPublicBindings(checked: TypeCheckResult, unit: Unit): Binding[] {
  const { entry } = checked.program;
  const exported = new Map(unit.exports.map((namedExport) => [namedExport.binder, namedExport]));
  const definitions = collectModuleDefinitions(entry);
  return entry.bindings
    .filter(({ name }) => isPublicName(name))
    .sort((a, b) => a.span.start - b.span.start)
    .map((binder) => {
      const definition = definitions.get(binder);
      return {
        binder,
        key: toJavaScriptName(binder.name),
        type: checked.getBinderType(binder),
        isExported: exported.has(binder),
        parameters: definition?.kind === 'thunk' ? getParameterNames(definition) : undefined,
        mayContainBigint: exported.get(binder)?.mayContainBigint ?? false,
      };
    });
}

/** Maps each binding that is defined by a syntactic value, in the module or one that it sources, to that value. */
function collectModuleDefinitions({ body }: core.Module): Map<core.Binder, core.Value | undefined> {
  return new Map(body.statements.flatMap(collectStatementDefinitions));
}

function collectStatementDefinitions(statement: core.Statement): [core.Binder, core.Value | undefined][] {
  if (statement.kind === 'load' && statement.form === 'source' && statement.module) {
    const sourced = collectModuleDefinitions(statement.module);
    return statement.imports.map(({ from, to }) => [to, sourced.get(from)]);
  }
  if (statement.kind === 'definitions') return statement.members.map(({ binder, thunk }) => [binder, thunk]);
  if (statement.kind !== 'let' || statement.pattern.kind !== 'name') return [];
  const { computation } = statement.value;
  return computation.kind === 'return' ? [[statement.pattern.binder, computation.value]] : [];
}

function getParameterNames({ parameters }: core.Thunk): string[] {
  const usedNames = new Set(RESERVED_WORDS);
  return parameters.map((pattern, index) => {
    let name =
      pattern.kind === 'name' ? toJavaScriptName(pattern.binder.name) : getDefaultParameterName(index);
    while (usedNames.has(name)) name += '_';
    usedNames.add(name);
    return name;
  });
}

export function findNamingErrors(bindings: readonly Binding[]): Diagnostic[] {
  const errors: Diagnostic[] = [];
  const owners = new Map<string, core.Binder>();
  for (const { binder, key, isExported } of bindings) {
    const common = { severity: 'error', span: binder.span, hint: RENAME_HINT } as const;
    const owner = owners.get(key);
    const reservedReason = isExported ? RESERVED_EXPORTS.get(key) : undefined;
    if (owner) {
      errors.push({
        ...common,
        code: 'T0120',
        message: `the names '${owner.name}' and '${binder.name}' clash: both are '${key}' in JavaScript`,
        related: [{ span: owner.span, text: `this is '${key}' too` }],
        note: 'a module exports its public bindings in camelCase',
      });
    } else if (reservedReason) {
      errors.push({
        ...common,
        code: 'T0121',
        message: `a module cannot export '${key}'`,
        note: reservedReason,
      });
    }
    owners.set(key, owner ?? binder);
  }
  return errors;
}
