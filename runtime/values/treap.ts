import type { Value } from './value.ts';

/** A persistent binary search tree, balanced by random priorities independently of the keys. */
export type Treap = Node | undefined;

interface Node {
  readonly key: string;
  readonly value: Value;
  readonly priority: number;
  readonly left: Treap;
  readonly right: Treap;
}

export function findInTreap(tree: Treap, key: string): Value | undefined {
  while (tree && tree.key !== key) tree = key < tree.key ? tree.left : tree.right;
  return tree?.value;
}

export function insertIntoTreap(tree: Treap, key: string, value: Value): Node {
  if (!tree)
    return { key, value, priority: (Math.random() * 2 ** 30) | 0, left: undefined, right: undefined };
  const { priority, left, right } = tree;
  if (key === tree.key) return { key, value, priority, left, right };
  if (key < tree.key) {
    const child = insertIntoTreap(left, key, value);
    if (child.priority <= priority) return copyNode(tree, child, right);
    return copyNode(child, child.left, copyNode(tree, child.right, right));
  }
  const child = insertIntoTreap(right, key, value);
  if (child.priority <= priority) return copyNode(tree, left, child);
  return copyNode(child, copyNode(tree, left, child.left), child.right);
}

function copyNode({ key, value, priority }: Node, left: Treap, right: Treap): Node {
  return { key, value, priority, left, right };
}

export function forEachKey(tree: Treap, visit: (key: string) => void): void {
  for (; tree; tree = tree.right) {
    forEachKey(tree.left, visit);
    visit(tree.key);
  }
}
