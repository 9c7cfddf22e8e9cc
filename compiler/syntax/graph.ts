/**
 * Returns the strongly connected components reachable from `roots`, in reverse topological order (Tarjan, 1972).
 * It uses an explicit stack, since a generated script can chain tens of thousands of definitions.
 */
export function findStronglyConnectedComponents<Node>(
  roots: Iterable<Node>,
  getSuccessors: (node: Node) => Iterable<Node>,
): Node[][] {
  interface Visit {
    readonly index: number;
    readonly successors: Iterator<Node>;
    lowLink: number;
  }
  const components: Node[][] = [];
  const nodeStack: Node[] = [];
  /** A node's index in `nodeStack`, or Infinity once it has a component. */
  const indexes = new Map<Node, number>();
  const visitStack: Visit[] = [];
  const visitNode = (node: Node): void => {
    const index = nodeStack.push(node) - 1;
    indexes.set(node, index);
    visitStack.push({ index, lowLink: index, successors: getSuccessors(node)[Symbol.iterator]() });
  };

  for (const root of roots) {
    if (!indexes.has(root)) visitNode(root);
    for (let visit = visitStack.at(-1); visit; visit = visitStack.at(-1)) {
      const next = visit.successors.next();
      if (!next.done) {
        const index = indexes.get(next.value);
        if (index === undefined) visitNode(next.value);
        else visit.lowLink = Math.min(visit.lowLink, index);
        continue;
      }
      visitStack.pop();
      const parent = visitStack.at(-1);
      if (parent) parent.lowLink = Math.min(parent.lowLink, visit.lowLink);
      if (visit.lowLink < visit.index) continue;
      const component = nodeStack.splice(visit.index);
      for (const member of component) indexes.set(member, Infinity);
      components.push(component);
    }
  }
  return components;
}
