import type { Computation, Value } from '../core.ts';
import { findBlockBody, getLastComputation } from '../nodes.ts';

/**
 * Returns the innermost computations whose result is that of `node`. It enters neither `try` nor `?`, whose
 * fallback would hide the failure of a validation.
 */
export function listResultComputations(node: Computation): Computation[] {
  const inner = listLastSteps(node);
  if (inner) return inner.flatMap(listResultComputations);
  // Such a sequence ends in a binding, and so returns Unit.
  return node.kind === 'sequence' ? [] : [node];
}

/** Returns the values that `node` may return as they are written, including those of its fallbacks. */
export function listReturnedValues(node: Computation): Value[] {
  return listResultsWithFallbacks(node).flatMap((result) => (result.kind === 'return' ? [result.value] : []));
}

/** Like `listResultComputations`, but enters `try` and `?`. */
export function listResultsWithFallbacks(node: Computation): Computation[] {
  return listResultComputations(node).flatMap((result) => {
    if (result.kind === 'chain') return result.arms.flatMap(listResultsWithFallbacks);
    if (result.kind !== 'try') return [result];
    return [result.body, result.handler].flatMap((block) =>
      block.kind === 'thunk' ? listResultsWithFallbacks(block.body) : [],
    );
  });
}

function listLastSteps(node: Computation): Computation[] | undefined {
  switch (node.kind) {
    case 'sequence': {
      const last = getLastComputation(node);
      return last && [last];
    }
    case 'pipeline':
      return node.stages.slice(-1);
    case 'if':
      return node.otherwise && [...node.branches.map(({ body }) => body), node.otherwise];
    case 'case':
      return node.arms.map(({ body }) => body);
    case 'call':
      return node.args.length === 0 ? findBlockBody(node.callee) : undefined;
    case 'within':
    case 'grant':
    case 'guard':
      return findBlockBody(node.body);
    default:
      return undefined;
  }
}
