import type * as ir from '../../lower/ir.ts';

/** The properties of IR nodes that refer to source locations and signatures, which are immutable. */
const SHARED_PROPERTIES = new Set(['site', 'span', 'source', 'signature']);

/**
 * Copies `node` with new nodes and variables, since the analysis identifies them by reference.
 * `isFree` selects the variables that are bound outside `node`, which are not copied.
 */
export function cloneNode<Node extends ir.Fn | ir.Expression>(
  node: Node,
  isFree: (node: unknown) => boolean,
): Node {
  const copies = new Map<unknown, unknown>();
  const cloneValue = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || isFree(value)) return value;
    if (copies.has(value)) return copies.get(value);
    if (Array.isArray(value)) return value.map(cloneValue);
    if (value instanceof Set) return new Set([...value].map(cloneValue));
    if (value instanceof Map) return new Map([...value].map(([key, entry]) => [key, cloneValue(entry)]));
    const copy: Record<string, unknown> = {};
    copies.set(value, copy);
    for (const [key, entry] of Object.entries(value))
      copy[key] = SHARED_PROPERTIES.has(key) ? entry : cloneValue(entry);
    return copy;
  };
  return cloneValue(node) as Node;
}
