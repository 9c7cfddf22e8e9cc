/** Queries on single nodes and names of the core language, which need no types. */
import { ECHO } from '../../runtime/builtins/registry.ts';
import type { Binder, Computation, Sequence, Value, MapEntry, Redirectable, Spread } from './core.ts';

/** Returns the statement whose result is that of `sequence`, unless it is a binding. */
export function getLastComputation({ statements }: Sequence): Computation | undefined {
  const last = statements[statements.length - 1];
  return last?.kind === 'let' || last?.kind === 'definitions' ? undefined : last;
}

/** Returns the value to which a `let` binds `binder` without running a computation. */
export function getBoundValue({ definition }: Binder): Value | undefined {
  if (definition?.kind !== 'result') return definition;
  return definition.computation.kind === 'return' ? definition.computation.value : undefined;
}

export function getLiteralString(value: Value): string | undefined {
  return value.kind === 'literal' && typeof value.value === 'string' ? value.value : undefined;
}

/** Returns the entries of `map`. The key is `undefined` for a computed key, a spread, or a non-literal `map`. */
export function getLiteralEntries(map: Value): [string | undefined, Value][] {
  if (map.kind !== 'map') return [[undefined, map]];
  return map.entries.map((entry) => [
    entry.kind === 'entry' && typeof entry.key === 'string' ? entry.key : undefined,
    entry.value,
  ]);
}

/** Whether the command `name` is `echo`: not a builtin, but the handler that every program has. */
export function isEcho(name: string): boolean {
  return name === ECHO.name;
}

/** Whether a module exports its top-level binding `name`. */
export function isPublicName(name: string): boolean {
  return !name.startsWith('_');
}

/** Returns the one body of `value` if it is a block literal without parameters. */
export function findBlockBody(value: Value): [Sequence] | undefined {
  return value.kind === 'thunk' && value.parameters.length === 0 ? [value.body] : undefined;
}

/** Returns the computed key of `entry`, if it has one, and its value. */
export function getEntryValues(entry: MapEntry | Spread): Value[] {
  return entry.kind === 'entry' && typeof entry.key !== 'string' ? [entry.key, entry.value] : [entry.value];
}

export function getRedirectTargets({ redirects }: Redirectable): Value[] {
  return redirects.flatMap((redirect) => (redirect.kind === 'duplicate' ? [] : [redirect.target]));
}
