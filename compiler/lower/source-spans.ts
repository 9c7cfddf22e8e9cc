/** The source locations of IR nodes that cannot fail, and so have no site. Only source maps use them. */
import type * as core from '../check/core.ts';
import type { Span } from '../syntax/diagnostic.ts';
import type * as ir from './ir.ts';

/** The body of a function or of a branch. */
export interface BodySpans {
  readonly whole: Span;
  /** Its last statement. The IR shares variables and constants, so such a result has no span of its own. */
  readonly result?: Span | undefined;
}

export interface SourceSpans {
  /** The ral statement, `elsif` clause or logical operation that the node evaluates. */
  readonly statement?: Span | undefined;
  /** A function's body, the arms of an `if` or a `case`, or the handler of a `try`, in source order. */
  readonly bodies?: readonly (BodySpans | undefined)[];
}

/** A symbol property survives a spread, and traversals of the IR ignore it. */
const SPANS = Symbol('spans');

type Located = (ir.Statement | ir.Fn) & { [SPANS]?: SourceSpans };

export function getSpans(node: Located): SourceSpans {
  return node[SPANS] ?? {};
}

/** Adds `spans` to `node`, unless it is shared. A span that it already has is more precise, and is kept. */
export function addSpans<Node extends Located>(node: Node, spans: SourceSpans): Node {
  const isShared = 'kind' in node && (node.kind === 'variable' || node.kind === 'constant');
  return isShared ? node : Object.assign(node, { [SPANS]: { ...spans, ...getSpans(node) } });
}

export function getBodySpans(body: core.Computation | core.Value, whole = body.span): BodySpans {
  if (body.kind === 'thunk') return getBodySpans(body.body, whole);
  return { whole, result: (body.kind === 'sequence' ? body.statements.at(-1) : body)?.span };
}
