/** Follows a value back through bindings and calls, to the code that produces it. */
import type { Computation, Value } from '../core.ts';
import { getLastComputation } from '../nodes.ts';
import type { Inference } from './inference.ts';
import { findIndexedMember } from './modules.ts';

type Expression = Value | Computation;

/** Ends the trace of a recursive function, and keeps a long chain of bindings linear. */
const MAX_TRACE_LENGTH = 64;

/** Returns the expression that `node` evaluates to, as far as bindings show it. It enters no function. */
export function findDefinition(inference: Inference, node: Expression): Expression {
  return traceExpression(node, (current) => getDefiningExpression(inference, current));
}

/** Like `findDefinition`, but also follows calls, collected callbacks, indexes and the first arm of a branch. */
export function findTypeOrigin(inference: Inference, node: Expression): Expression {
  return traceExpression(
    node,
    (current) => getDefiningExpression(inference, current) ?? getTypingExpression(inference, current),
  );
}

function traceExpression(
  start: Expression,
  getNext: (node: Expression) => Expression | undefined,
): Expression {
  let node = start;
  for (let length = 0; length < MAX_TRACE_LENGTH; length++) {
    const next = getNext(node);
    if (!next) break;
    node = next;
  }
  return node;
}

function getDefiningExpression(inference: Inference, node: Expression): Expression | undefined {
  switch (node.kind) {
    case 'variable':
    case 'index': {
      const binder = node.kind === 'variable' ? node.binder : findIndexedMember(inference, node);
      return binder?.definition;
    }
    case 'result':
      return node.computation;
    case 'return':
      return node.value;
    case 'sequence':
      return getLastComputation(node);
    case 'call':
      return node.callee.kind === 'thunk' && node.args.length === 0 ? node.callee.body : undefined;
    default:
      return undefined;
  }
}

function getTypingExpression(inference: Inference, node: Expression): Expression | undefined {
  switch (node.kind) {
    case 'thunk':
    case 'within':
    case 'grant':
    case 'guard':
    case 'try':
      return node.body;
    case 'index':
      return node.target;
    case 'if':
      return node.otherwise && node.branches[0]!.body;
    case 'chain':
      return node.arms[0];
    case 'call': {
      const { callee, args } = node;
      if (callee.kind !== 'builtin') return callee;
      const roles = inference.getCallbackRoles(callee.builtin);
      return args[roles.findIndex((role) => role === 'collected' || role === 'returned')] as
        Value | undefined;
    }
    default:
      return undefined;
  }
}
