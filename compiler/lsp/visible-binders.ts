import type { Binder, Module } from '../check/core.ts';
import { getChildren, findEnclosingNodes, type Node } from '../check/tree.ts';

/** Returns the binders in scope immediately after the character at `offset`, by name. */
export function getVisibleBinders(module: Module, offset: number): Map<string, Binder> {
  const binders = findEnclosingNodes(module, offset).flatMap((node) => {
    if (node.kind === 'thunk') return node.parameters.flatMap(getDeclaredBinders);
    if (node.kind === 'arm') return getDeclaredBinders(node.pattern);
    return node.kind === 'sequence' ? getSequenceBinders(getChildren(node), offset) : [];
  });
  return new Map(binders.map((binder) => [binder.name, binder]));
}

/**
 * The scope of a definition also includes itself, and later definitions whose names are not yet bound
 * (§5.7).
 */
function getSequenceBinders(statements: readonly Node[], offset: number): Binder[] {
  const earlier = statements.filter(({ span }) => span.end <= offset);
  const [current, ...later] = statements.slice(earlier.length);
  if (current?.kind !== 'definition' || current.span.start > offset)
    return earlier.flatMap(getDeclaredBinders);
  return [...later.filter(({ kind }) => kind === 'definition').reverse(), ...earlier, current].flatMap(
    getDeclaredBinders,
  );
}

/** Returns the binders that the pattern or statement `node` adds to the scope. */
export function getDeclaredBinders(node: Node): Binder[] {
  switch (node.kind) {
    case 'name':
    case 'definition':
      return [node.binder];
    case 'let':
      return [...getDeclaredBinders(node.value.computation), ...getDeclaredBinders(node.pattern)];
    case 'list':
    case 'map':
      return getChildren(node).flatMap(getDeclaredBinders);
    case 'load':
      return node.imports.filter(({ from }) => !node.module!.scopes.includes(from)).map(({ to }) => to);
    default:
      return [];
  }
}
