import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { lookupKey, createMap, getSortedEntries } from '../../values/map.ts';
import type { RalMap, Value } from '../../values/value.ts';

export function filterPublicBindings(bindings: RalMap): RalMap {
  return createMap(getSortedEntries(bindings).filter(([name]) => !name.startsWith('_')));
}

/** Returns the value of `name` in the first of `scopes` that binds it. The most recently sourced file comes first. */
export function findSourcedValue(scopes: readonly RalMap[], name: string): Value | undefined {
  return scopes.map((scope) => lookupKey(scope, name)).find((value) => value !== undefined);
}

export function throwUnboundVariable(name: string, at: Site): never {
  throw new Failure(`$${name} is not bound`, at, { hint: 'no file sourced so far binds this name' });
}

export function rejectSpread(name: string, at: Site): never {
  throw new Failure(`cannot spread into '${name}', which a sourced file binds`, at, {
    hint: 'a function takes its arguments one by one: pass the list itself, without `...`',
  });
}
