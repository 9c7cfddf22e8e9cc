import { findStronglyConnectedComponents } from '../syntax/graph.ts';
import { ESCAPED, ESCAPED_BLOCK, type CallGraph, type CallSite, type Target } from './flow.ts';

/** The cycles of the call graph, restricted to the edges that `getTargets` returns. */
export class Cycles {
  /** The strongly connected components, in reverse topological order: callees come first. */
  readonly components: readonly (readonly Target[])[];
  private readonly componentsByMember = new Map<Target, readonly Target[]>();

  constructor(
    private readonly graph: CallGraph,
    private readonly getTargets: (site: CallSite) => Iterable<Target> = (site) => site.targets,
  ) {
    this.components = findStronglyConnectedComponents<Target>(
      [ESCAPED, ...graph.sitesByFunction.keys()],
      (node) => this.getCallees(node),
    );
    for (const members of this.components)
      for (const member of members) this.componentsByMember.set(member, members);
  }

  /** Returns every function that can run during one of the calls `sites`. */
  findReachable(sites: readonly CallSite[]): Set<Target> {
    const reached = new Set(sites.flatMap((site) => [...this.getTargets(site)]));
    for (const node of reached) for (const callee of this.getCallees(node)) reached.add(callee);
    return reached;
  }

  /** Whether `site` is on a cycle, and so can re-enter its caller. */
  includes(site: CallSite): boolean {
    const callerComponent = this.componentsByMember.get(site.caller);
    for (const target of this.getTargets(site))
      if (this.componentsByMember.get(target) === callerComponent) return true;
    return false;
  }

  private getCallees(node: Target): Iterable<Target> {
    if (node === ESCAPED) return this.graph.escapedValues;
    if (node === ESCAPED_BLOCK)
      return [...this.graph.escapedValues].filter((fn) => fn.parameters.length === 0);
    return this.graph.sitesByFunction.get(node)!.flatMap((site) => [...this.getTargets(site)]);
  }
}
