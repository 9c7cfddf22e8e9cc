import { createNegativeLookbehind } from './assertions.ts';
import type { Translation } from './regex.ts';
import {
  someNode,
  getChildren,
  matchesEmpty,
  printNode,
  printQuantifier,
  type Node,
  type Pattern,
} from './tree.ts';

export function translatePattern({ root, groups }: Pattern): Translation {
  return { source: toSource(root), groups, alwaysConsumes: !matchesEmpty(root) };
}

export function toSource(root: Node): string {
  return printNode(root, (node) => {
    if (node.kind === 'character') return node.set.source;
    if (node.kind === 'assertion') return node.source;
    const body = toSource(node.body);
    // JavaScript's `?` rejects an empty match of its body, but an alternation accepts one.
    if (node.min === 0 && node.max === 1) return node.greedy ? `(?:${body}|)` : `(?:|${body})`;
    return `(?:${body})${printQuantifier(node)}`;
  });
}

/**
 * JavaScript rejects an empty iteration of a loop, and resets a loop's captures in each iteration. Rust does
 * neither.
 */
export function hasNativeSemantics(root: Node): boolean {
  return !someNode(
    root,
    (node) =>
      node.kind === 'repeat' && node.max > 1 && (matchesEmpty(node.body) || maySkipCapture(node.body)),
  );
}

function maySkipCapture(body: Node): boolean {
  const isOptional = (node: Node): boolean =>
    node.kind === 'alternation' || (node.kind === 'repeat' && node.min === 0);
  return someNode(body, (node) => isOptional(node) && someNode(node, ({ kind }) => kind === 'capture'));
}

/**
 * Adds a lookbehind to a pattern that begins with an unbounded repetition of one class, such as `\s+$`, so
 * that it starts only at the start of a run of that class. This avoids a retry at every character of the run,
 * and loses no match: a match from inside the run implies one from its start.
 */
export function guardLeadingRepeats(node: Node): Node {
  const [first, ...rest] = getChildren(node);
  if (!first) return node;
  switch (node.kind) {
    case 'sequence':
      return { ...node, parts: [guardLeadingRepeats(first), ...rest] };
    case 'alternation':
      return { ...node, parts: node.parts.map(guardLeadingRepeats) };
    case 'capture':
      return { ...node, body: guardLeadingRepeats(first) };
    default:
      if (node.kind !== 'repeat' || node.max !== Infinity || first.kind !== 'character') return node;
      return { kind: 'sequence', parts: [createNegativeLookbehind(first.set), node] };
  }
}
