/** Compact storage for the child arrays of tree nodes, which are much of a large file's memory use. */

/** Shared by all empty child arrays, which are the majority. */
export const EMPTY_ARRAY: readonly never[] = [];

/** Copies `items` to drop the excess capacity that `push` allocated. */
export function compactArray<Item>(items: readonly Item[]): readonly Item[] {
  return items.length === 0 ? EMPTY_ARRAY : items.slice();
}
