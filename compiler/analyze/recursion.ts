import { getDirectCallee } from '../lower/traverse.ts';
import { Cycles } from './cycles.ts';
import { ESCAPED, ESCAPED_BLOCK, type CallGraph, type CallSite, type Target } from './flow.ts';

/**
 * How a call that can re-enter its caller is compiled. A `nested` call counts toward the recursion limit. A
 * tail call must use constant stack, as a `loop` iteration or through the `trampoline`.
 */
export type Recursion = 'none' | 'nested' | 'loop' | 'trampoline';

export interface RecursionOptions {
  readonly compilesLoops: boolean;
  /** An escaped block may come from another file, and call any function that was passed to it. */
  readonly mayCallLoadedCode: boolean;
}

export function classifyRecursion(
  graph: CallGraph,
  cycles: Cycles,
  { compilesLoops, mayCallLoadedCode }: RecursionOptions,
): (site: CallSite) => Recursion {
  const getEnteredTargets = ({ node, targets }: CallSite): Iterable<Target> =>
    isForce(node) && !mayCallLoadedCode
      ? [...targets].map((target) => (target === ESCAPED ? ESCAPED_BLOCK : target))
      : targets;
  const tailCycles = new Cycles(graph, (site) => (isTailCall(site) ? site.targets : []));
  const uncountedCycles = new Cycles(graph, (site) => (isUncountedCall(site) ? getEnteredTargets(site) : []));

  return (site) => {
    const { node, caller } = site;
    if (node.kind === 'call' && site.isTail) {
      if (!tailCycles.includes(site)) return 'none';
      return compilesLoops && getDirectCallee(node) === caller ? 'loop' : 'trampoline';
    }
    // An uncounted call is counted if no other call in its cycle is, since the depth would otherwise be
    // unbounded.
    return (isUncountedCall(site) ? uncountedCycles : cycles).includes(site) ? 'nested' : 'none';
  };
}

/** Whether ral excludes the call `site` from the call depth. */
function isUncountedCall(site: CallSite): boolean {
  const { node } = site;
  return isTailCall(site) || isForce(node) || (node.kind === 'primitive' && node.isUncounted === true);
}

function isTailCall({ node, isTail }: CallSite): boolean {
  return isTail && node.kind === 'call';
}

function isForce(node: CallSite['node']): boolean {
  return node.kind === 'call' && node.args.length === 0;
}
