import type { Binder } from '../check/core.ts';
import { findEnclosingNodes, type Node } from '../check/tree.ts';
import { createNameIndex, findOccurrencesAt, getBinder } from './name-index.ts';
import type { Analysis } from './workspace.ts';

/** The node at the cursor. */
export interface CursorTarget {
  readonly node: Node;
  /** The binder that the name at the cursor declares or references, which may be in another file. */
  readonly binder: Binder | undefined;
}

/** Finds the node at `offset`. A literal key selects its index node, and a literal path its load node. */
export function findCursorTarget(analysis: Analysis, offset: number): CursorTarget {
  const { file, checked } = analysis;
  // A cursor immediately after a name selects that name.
  const isAfterName = !/[\w$-]/.test(file.text.charAt(offset)) && /\w/.test(file.text.charAt(offset - 1));
  const path = findEnclosingNodes(checked.program.entry, isAfterName ? offset - 1 : offset);
  const innermost = path.at(-1)!;
  const parent = path.at(-2);
  const node =
    innermost.kind === 'literal' && (parent?.kind === 'index' || parent?.kind === 'load')
      ? parent
      : innermost;
  const occurrences = findOccurrencesAt(createNameIndex(checked.program), file, offset);
  return { node, binder: occurrences.map(getBinder).find(Boolean) };
}
