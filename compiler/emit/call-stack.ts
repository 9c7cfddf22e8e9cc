/**
 * Emits the calls that add a frame to the call stack of a failure. A call that may be hot has its own `try`,
 * which costs nothing until it throws, and leaves the call for V8 to inline:
 *
 *     try {
 *       result = fib(cx, argument);
 *     } catch (thrown) {
 *       throw ral.addFrame(thrown, $at1);
 *     }
 *
 * Any other is `ral.callAt($at1, deploy, cx, target)`.
 */
import type * as es from 'estree';
import type { Site } from '../../runtime/base/site.ts';
import { mayReturnPromise } from '../analyze/conventions.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { getDirectCallee } from '../lower/traverse.ts';
import * as b from './builders.ts';
import type { Frame } from './frame.ts';
import { awaitIfPending, emitSavedStep, suspendIfPending } from './resumable-functions.ts';

type CallNode = ir.Call | ir.Primitive;

/**
 * Returns the site of the frame that `node` adds, if any. A block that is written in a builtin's call needs
 * none, since the sites in the block already show where it is.
 */
export function getFrameSite(frame: Frame, node: CallNode): Site | undefined {
  const { site } = node;
  // The compiler generated such a function only to make this call: it is a wrapper or a partial application.
  if (node.kind === 'call') return frame.fn?.signature && site === frame.fn.span ? undefined : site;
  // `callHandler` adds the frame of a handler.
  if (node.callsHandlers) return undefined;
  const runsDistantCode = node.args.some((arg, index) =>
    arg.kind === 'closure' ? arg.fn.span.file !== site?.file : node.callbacks?.has(index),
  );
  return runsDistantCode || (node.callsEscaped && node.effects & Effect.Loops) ? site : undefined;
}

/** Whether `callAt` is negligible for `node`. In a recursion, it would use up the stack sooner. */
export function isColdCall(frame: Frame, node: CallNode): boolean {
  const { effects, recursion } = frame.analysis.getCallFacts(node);
  const callee = node.kind === 'call' ? getDirectCallee(node) : undefined;
  const loadsModule = callee !== undefined && !callee.signature;
  return (
    recursion === 'none' &&
    (frame.fn === frame.state.entry || loadsModule || (effects & Effect.LikelySuspends) !== 0)
  );
}

export function emitColdCall(frame: Frame, call: es.CallExpression, site: Site): es.Expression {
  const operands = [call.callee, ...call.arguments] as es.Expression[];
  return frame.callRuntime('callAt', [frame.prelude.referenceSite(site), ...operands]);
}

/**
 * Emits a call in a `try`, and returns its result, which may be a promise only if `isReturned`. `createCall`
 * must bind the operands to temporaries, so that their failures are outside the `try`.
 */
export function emitHotCall(
  frame: Frame,
  node: CallNode,
  site: Site,
  createCall: () => es.Expression,
  isReturned: boolean,
): es.Expression {
  const { kind, yieldMode } = frame.convention;
  const mayBePending = mayReturnPromise(frame.analysis.getCallFacts(node).effects, yieldMode);
  const result = frame.createIdentifier('result');
  const addFrameOnRejection = (value: es.Expression): es.Expression =>
    frame.callRuntime('addFrameOnRejection', [value, frame.prelude.referenceSite(site)]);
  const emitTry = (...body: es.Statement[]): void => {
    const thrown = b.id('$thrown');
    const argument = frame.callRuntime('addFrame', [thrown, frame.prelude.referenceSite(site)]);
    frame.out.push(b.tryCatch(body, thrown, [b.throwStatement(argument)]));
  };

  if (kind === 'resumable' && !isReturned) {
    emitSavedStep(frame, result, () => emitTry(b.assignment(result, createCall())));
    if (mayBePending) suspendIfPending(frame, result, addFrameOnRejection(result));
    return result;
  }
  const call = createCall();
  frame.out.push(b.declareVariable('let', result));
  if (!mayBePending) emitTry(b.assignment(result, call));
  else if (isReturned) emitTry(b.assignment(result, addFrameOnRejection(call)));
  else emitTry(b.assignment(result, call), awaitIfPending(result));
  return result;
}
