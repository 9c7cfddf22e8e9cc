import type { PathKind } from '../../../runtime/builtins/builtin.ts';
import type { Value } from '../core.ts';

/** A value in a path position, whose leading `~` or `xdg:NAME` is expanded when it is evaluated. */
export type ExpandedValue = Value & { readonly expansion: PathKind };

export function markExpanded(value: Value, expansion: PathKind): ExpandedValue {
  return { ...value, expansion };
}

export function isExpanded(value: Value): value is ExpandedValue {
  return 'expansion' in value;
}
