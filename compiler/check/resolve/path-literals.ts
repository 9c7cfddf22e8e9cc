/** `~` and `xdg:NAME` expand only in a literal that is in a path position. */
import type { PathKind } from '../../../runtime/builtins/builtin.ts';
import type { Call, Spread, Value } from '../core.ts';
import type { Context } from './context.ts';
import { markExpanded } from './expansion.ts';
import { appliesFunctionToItems, getHomePrefix, getPathKind } from './path-flow.ts';

/** Marks `value`, which is in a path position, for expansion if it is a literal that needs it. */
export function expandPathLiteral(context: Context, value: Value, expansion: PathKind): Value {
  if (value.kind === 'tilde' || getHomePrefix(value)) return markExpanded(value, expansion);
  context.resolution.pathFlow.addUse(value);
  return value;
}

/** Applies `expandPathLiteral` to the arguments that the declaration of `callee` lists as paths. */
export function expandPathArguments(context: Context, callee: Value, args: Call['args']): Call['args'] {
  const expandItem = (item: Value | Spread, expansion: PathKind | undefined): Value | Spread =>
    expansion && item.kind !== 'spread' ? expandPathLiteral(context, item, expansion) : item;
  if (callee.kind === 'builtin' && callee.builtin.pathParameters)
    return args.map((argument, index) => expandItem(argument, getPathKind(callee, index)));
  // In `filter $exists ['~/a', '~/b']`, each item is the argument of `exists`.
  const itemKind = appliesFunctionToItems(callee)
    ? args.map((f) => getPathKind(f, 0)).find(Boolean)
    : undefined;
  const expanded = !itemKind
    ? args
    : args.map((argument) =>
        argument.kind === 'list'
          ? { ...argument, items: argument.items.map((item) => expandItem(item, itemKind)) }
          : argument,
      );
  context.resolution.pathFlow.addCall(callee, expanded);
  return expanded;
}

/** Applies `expandPathLiteral` to the `dir` in the `options` of a `within`. */
export function expandDirectoryOption(context: Context, options: Value): Value {
  const addIndirectUse = (target: Value): void => {
    const { span } = target;
    context.resolution.pathFlow.addUse({
      kind: 'index',
      span,
      target,
      key: { kind: 'literal', span, value: 'dir' },
    });
  };
  if (options.kind !== 'map') {
    addIndirectUse(options);
    return options;
  }
  const entries = options.entries.map((entry) => {
    if (entry.kind === 'spread') addIndirectUse(entry.value);
    else if (entry.key === 'dir') return { ...entry, value: expandPathLiteral(context, entry.value, 'path') };
    return entry;
  });
  return { ...options, entries };
}
