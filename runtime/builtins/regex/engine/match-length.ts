import { complementSet, unionSets, type CharSet } from './char-set.ts';
import { getChildren, type Node } from './tree.ts';

/** The maximum length of one character, in UTF-16 units. */
const MAX_CHARACTER_LENGTH = 2;

/**
 * Returns an upper bound on the length that one match attempt can consume in `text`. A loop stops at the
 * first character outside its sets, so `.*` on a long text of short lines costs no more than on its longest
 * line.
 */
export type MaxMatchLength = (text: string) => number;

export function createMaxMatchLength(node: Node): MaxMatchLength {
  if (node.kind === 'character') return () => MAX_CHARACTER_LENGTH;
  if (node.kind === 'repeat' && node.max > 1) return createMaxRunLength(unionSets(collectSets(node)));
  const parts = getChildren(node).map(createMaxMatchLength);
  const combine = node.kind === 'alternation' ? Math.max : (a: number, b: number) => a + b;
  return (text) => parts.reduce((total, part) => combine(total, part(text)), 0);
}

function collectSets(node: Node): CharSet[] {
  return node.kind === 'character' ? [node.set] : getChildren(node).flatMap(collectSets);
}

function createMaxRunLength(set: CharSet): MaxMatchLength {
  const terminator = new RegExp(complementSet(set).source, 'gu');
  return (text) => {
    let maxLength = 0;
    let start = 0;
    for (; terminator.test(text); start = terminator.lastIndex)
      maxLength = Math.max(maxLength, terminator.lastIndex - start);
    return Math.max(maxLength, text.length - start);
  };
}
