import type * as es from 'estree';
import type { YieldMode } from '../analyze/conventions.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getDirectCallee } from '../lower/traverse.ts';
import * as b from './builders.ts';
import { emitColdCall, emitHotCall, getFrameSite, isColdCall } from './call-stack.ts';
import { emitValue, emitValues } from './expressions.ts';
import type { Frame } from './frame.ts';
import { emitClosure } from './functions.ts';
import { emitForVariable } from './numbers.ts';
import { resetSavedSteps, emitResolvedValue, waitIfPending } from './resumable-functions.ts';

/** If `isReturned` is true, a promise is returned to the caller instead of awaited. */
export function emitCall(frame: Frame, node: ir.Call, isReturned: boolean): es.Expression {
  const isTrampolined = frame.analysis.getCallFacts(node).recursion === 'trampoline';
  const fn = getDirectCallee(node);
  if (!fn) return emitIndirectCall(frame, node, isTrampolined, isReturned);
  const variant = frame.state.variants.get(fn)?.[frame.convention.yieldMode];
  const callee = b.withSpan(
    variant ? b.id(variant.name) : frame.getIdentifier(node.callee as ir.Variable),
    node.site,
  );
  const args = emitArguments(frame, fn, node);
  const context = emitCallContext(frame, node, node.context);
  if (isTrampolined) {
    const site = getFrameSite(frame, node);
    const operands = [callee, context, b.array(args), ...(site ? [frame.prelude.referenceSite(site)] : [])];
    return b.newExpression(frame.prelude.referenceRuntime('TailCall'), operands);
  }
  const createCall = (operands: es.Expression[]): es.CallExpression => {
    if (!frame.analysis.getConvention(fn).isTrampolined) return b.call(callee, [context, ...operands]);
    return isColdCall(frame, node)
      ? b.call(frame.callRuntime('wrapInTrampoline', [callee]), [context, ...operands])
      : frame.callRuntime('runTrampoline', [b.call(callee, [context, ...operands])]);
  };
  return emitCallResult(frame, node, args, createCall, isReturned);
}

function emitIndirectCall(
  frame: Frame,
  node: ir.Call,
  isTrampolined: boolean,
  isReturned: boolean,
): es.Expression {
  const operands = emitValues(frame, [node.callee, ...node.args]);
  const context = emitCallContext(frame, node, node.context);
  const createCall = ([callee, ...args]: es.Expression[]): es.CallExpression =>
    isTrampolined
      ? frame.callRuntime('makeTailCall', [callee!, context, b.array(args)], node.site)
      : b.call(frame.callRuntime('getCallee', [callee!, b.literal(args.length)], node.site), [
          context,
          ...args,
        ]);
  return isTrampolined ? createCall(operands) : emitCallResult(frame, node, operands, createCall, isReturned);
}

/** Emits a self tail call as a jump to the next iteration of the function's loop. */
export function emitSelfTailCall(frame: Frame, node: ir.Call): void {
  const fn = frame.fn!;
  emitArguments(frame, fn, node).forEach((arg, index) =>
    frame.out.push(b.assignment(frame.loopSlots[index]!, arg)),
  );
  const currentContext = frame.getIdentifier(fn.context);
  const next = emitCallContext(frame, node, node.context);
  if (next.type !== 'Identifier' || next.name !== currentContext.name)
    frame.out.push(b.assignment(currentContext, next));
  resetSavedSteps(frame);
  frame.out.push(b.CONTINUE);
}

export function emitPrimitive(frame: Frame, node: ir.Primitive, isReturned: boolean): es.Expression {
  const [first] = node.args;
  if (node.intrinsic === 'assert-kind' && frame.analysis.getKind(first!) === node.result)
    return emitValue(frame, first!);
  const { unwindsStack, hasPureTargets } = frame.analysis.getCallFacts(node);
  if (unwindsStack)
    waitIfPending(
      frame,
      frame.callRuntime('unwindStack', [frame.emitContext(node.context!, false)]),
      'pending',
    );
  const pureVariant = hasPureTargets ? (node.withPureCallbacks as ir.RuntimeName | undefined) : undefined;
  const requiresYielding = node.requiresYielding || (node.effects & Effect.Spawns && !pureVariant);
  const callerMode = requiresYielding ? 'always' : frame.convention.yieldMode;
  const args = frame.emitInOrder(
    node.args.map(
      (arg, index) => () => emitOperand(frame, arg, node.callbacks?.has(index) === true, callerMode),
    ),
  );
  const context = node.context ? [emitCallContext(frame, node, node.context)] : [];
  const createCall = (operands: es.Expression[]): es.CallExpression =>
    frame.callRuntime(pureVariant ?? node.name, [...context, ...operands], node.site);
  return emitCallResult(frame, node, args, createCall, isReturned);
}

function emitCallResult(
  frame: Frame,
  node: ir.Call | ir.Primitive,
  operands: es.Expression[],
  createCall: (operands: es.Expression[]) => es.CallExpression,
  isReturned: boolean,
): es.Expression {
  const site = getFrameSite(frame, node);
  if (site && !isColdCall(frame, node)) {
    const bindOperands = (): es.Expression[] =>
      operands.map((operand) => frame.bindTemporary(operand, 'argument'));
    return emitHotCall(frame, node, site, () => createCall(bindOperands()), isReturned);
  }
  const call = site ? emitColdCall(frame, createCall(operands), site) : createCall(operands);
  return isReturned ? call : emitResolvedValue(frame, node, call);
}

/**
 * A closure that only the primitive calls is compiled for its yield mode, `callerMode`, so it may need no
 * variants.
 */
function emitOperand(
  frame: Frame,
  node: ir.Expression,
  isCallback: boolean,
  callerMode: YieldMode,
): es.Expression {
  if (node.kind === 'closure' && (isCallback || !node.fn.signature))
    return emitClosure(frame, node.fn, callerMode);
  if (node.kind === 'array' && node.items.some((item) => item.kind === 'closure' && !item.fn.signature)) {
    return b.array(node.items.map((item) => emitOperand(frame, item, false, callerMode)));
  }
  return emitValue(frame, node);
}

function emitArguments(frame: Frame, fn: ir.Fn, { args }: ir.Call): es.Expression[] {
  return frame.emitInOrder(
    args.map((arg, index) => () => emitForVariable(frame, fn.parameters[index]!, arg)),
  );
}

function emitCallContext(frame: Frame, node: ir.Call | ir.Primitive, context: ir.Context): es.Expression {
  const { effects, recursion } = frame.analysis.getCallFacts(node);
  const currentContext = frame.emitContext(context, (effects & Effect.Writes) !== 0);
  return recursion === 'nested'
    ? frame.callRuntime('getNestedContext', [currentContext], node.site)
    : currentContext;
}
