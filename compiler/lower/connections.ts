/** Finds the computations that redirects and pipes apply to directly, through blocks that only group. */
import type { OutputTarget } from '../../runtime/core/streams.ts';
import type * as core from '../check/core.ts';
import { findBlockBody, getLastComputation } from '../check/nodes.ts';
import type { Lowering } from './lowering.ts';

export interface Connection {
  /** Its input comes directly from `<`, `<<` or an earlier stage. */
  readonly hasInput?: boolean | undefined;
  /** The target of its output, if that is directly a `>` or a later stage. */
  readonly output?: OutputTarget | undefined;
  /** Nothing runs after it in its pipeline stage. */
  readonly endsStage?: boolean | undefined;
}

/** The connection of `node`, after its own redirects. */
export function getConnection(lowering: Lowering, node: core.Computation): Connection {
  const { hasInput, output, endsStage } = lowering.connections.get(node) ?? {};
  const redirects = 'redirects' in node ? node.redirects : [];
  const outputRedirect = redirects.findLast(({ fd }) => fd === 1);
  const redirectedOutput = outputRedirect?.kind === 'write' ? 'file' : undefined;
  return {
    hasInput: hasInput || redirects.some(({ fd }) => fd === 0),
    output: outputRedirect ? redirectedOutput : output,
    endsStage,
  };
}

/** Records the connections of the computations directly inside `node`, which is about to be lowered. */
export function connectChildren(lowering: Lowering, node: core.Computation): void {
  const { connections } = lowering;
  if (node.kind === 'pipeline') {
    const { hasInput, output } = getConnection(lowering, node);
    node.stages.forEach((stage, index) => {
      const isLast = index === node.stages.length - 1;
      connections.set(stage, {
        hasInput: hasInput || index > 0,
        output: isLast ? output : 'pipe',
        endsStage: true,
      });
    });
    return;
  }
  for (const body of findInlineBodies(node) ?? []) {
    const last = body.kind === 'sequence' ? getLastComputation(body) : body;
    if (!last) continue;
    const connection = getConnection(lowering, node);
    const onlyGroups = node.kind === 'call' && body.kind === 'sequence' && body.statements.length === 1;
    connections.set(last, onlyGroups ? connection : { endsStage: connection.endsStage });
  }
}

/** Returns the bodies of the block literals that `node` runs as its last step. */
function findInlineBodies(node: core.Computation): core.Computation[] | undefined {
  switch (node.kind) {
    case 'call':
      return node.args.length === 0 ? findBlockBody(node.callee) : undefined;
    case 'within':
    case 'grant':
      return findBlockBody(node.body);
    case 'if':
      return [...node.branches.map(({ body }) => body), ...(node.otherwise ? [node.otherwise] : [])];
    case 'case':
      return node.arms.map(({ body }) => body);
    default:
      return undefined;
  }
}
