/** Collects the command names for which the program declares a handler. */
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import type { Spread, Value } from '../core.ts';
import { getLiteralEntries } from '../nodes.ts';
import type { Context, Resolution } from './context.ts';

/** Records the names that the options of a `within` handle. */
export function recordHandlerNames({ resolution }: Context, options: Value): void {
  for (const [key, value] of getLiteralEntries(options)) {
    if (key === undefined || key === 'handler') resolution.hasUnknownHandlers = true;
    if (key !== 'handlers') continue;
    for (const [name] of getLiteralEntries(value)) {
      if (name === undefined) resolution.hasUnknownHandlers = true;
      else resolution.handledNames.add(name);
    }
  }
}

export function recordAliasName({ resolution }: Context, name: Value | Spread | undefined): void {
  if (name?.kind === 'literal') resolution.handledNames.add(String(name.value));
}

/** Returns the `overridable` builtins for which the resolved program declares an alias or a handler. */
export function findOverriddenBuiltins({
  handledNames,
  blockKeys,
  hasUnknownHandlers,
}: Resolution): Set<string> {
  const names = [...handledNames, ...(hasUnknownHandlers ? blockKeys : [])];
  return new Set(names.filter((name) => BUILTINS.get(name)?.overridable));
}
