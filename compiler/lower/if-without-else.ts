import { UNLOWERED } from './functions.ts';
import type * as ir from './ir.ts';
import { createBlock, UNIT } from './nodes.ts';
import { getDirectCallee, getTailExpressions } from './traverse.ts';

/**
 * Discards the value of the `body` of an `if` without `else`: its type is Unit, but it may be an unchecked
 * value from a decoder. A call that may be a loop iteration is left unchanged, because it must stay a tail
 * call.
 */
export function discardResult(body: ir.Expression): ir.Expression {
  if (!getTailExpressions(body).some(mayLoopBack)) return createBlock([body], UNIT);
  switch (body.kind) {
    case 'if':
      return {
        ...body,
        consequent: discardResult(body.consequent),
        alternate: discardResult(body.alternate),
      };
    case 'match':
      return { ...body, arms: body.arms.map((arm) => ({ ...arm, body: discardResult(arm.body) })) };
    case 'try':
      return { ...body, body: createBlock([body.body], UNIT), handler: discardResult(body.handler) };
    case 'shell-scope':
      return { ...body, body: discardResult(body.body) };
    case 'block':
      return { ...body, result: discardResult(body.result) };
    default:
      return body;
  }
}

/** Whether tail calls from `tail` can reach a function that is unknown or not yet lowered. */
function mayLoopBack(tail: ir.Expression): boolean {
  const tails = new Set([tail]);
  for (const next of tails) {
    if (next.kind !== 'call') continue;
    const fn = getDirectCallee(next);
    if (!fn || fn.body === UNLOWERED) return true;
    for (const calleeTail of getTailExpressions(fn.body)) tails.add(calleeTail);
  }
  return false;
}
