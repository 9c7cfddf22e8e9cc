/**
 * Emits the code that waits for a promise. An async call costs as much as twenty synchronous ones, so a
 * function that rarely waits is resumable instead: it saves the result of each step in an extra parameter,
 * and if a result is a promise, the runtime calls the function again once that has settled:
 *
 *     function twice(cx, f, x, isResumed, result) {
 *       suspension: {
 *         if (result === undefined) result = f(cx, x);
 *         if (result instanceof Promise) break suspension;
 *         return f(cx, result);
 *       }
 *       return ral.suspendFunction(twice, isResumed, [cx, f, x, true, result]);
 *     }
 */
import type * as es from 'estree';
import { mayReturnPromise } from '../analyze/conventions.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import { isStep } from '../lower/traverse.ts';
import * as b from './builders.ts';
import type { Frame } from './frame.ts';

const SUSPENSION_LABEL = 'suspension';

/** Returns the resolved value of `call`, which is not in tail position. */
export function emitResolvedValue(
  frame: Frame,
  node: ir.Call | ir.Primitive,
  call: es.Expression,
): es.Expression {
  const { effects } = frame.analysis.getCallFacts(node);
  if (!mayReturnPromise(effects, frame.convention.yieldMode))
    return isStep(node) ? memoizeStep(frame, call) : call;
  const skipsPromiseTest = effects & Effect.LikelySuspends || frame.fn === frame.state.entry;
  return skipsPromiseTest && frame.convention.kind === 'async'
    ? b.awaitExpression(call)
    : waitIfPending(frame, call, 'result');
}

/** Waits for `value` only if it is a promise, because awaiting any other value still costs a microtask. */
export function waitIfPending(frame: Frame, value: es.Expression, nameHint: string): es.Identifier {
  const name = frame.createIdentifier(nameHint);
  if (frame.convention.kind === 'resumable') {
    saveResult(frame, name, value);
    suspendIfPending(frame, name);
  } else {
    frame.out.push(b.declareVariable('let', name, value), awaitIfPending(name));
  }
  return name;
}

export function awaitIfPending(name: es.Identifier): es.Statement {
  return b.ifStatement(createPromiseTest(name), b.assignment(name, b.awaitExpression(name)));
}

/** Suspends a resumable function if the saved result `name` is a promise. It then waits for `replacement`, if given. */
export function suspendIfPending(frame: Frame, name: es.Identifier, replacement?: es.Expression): void {
  const suspend = b.breakStatement(SUSPENSION_LABEL);
  const consequent = replacement ? b.block([b.assignment(name, replacement), suspend]) : suspend;
  frame.out.push(b.ifStatement(createPromiseTest(name), consequent));
}

function createPromiseTest(name: es.Identifier): es.Expression {
  return b.binary('instanceof', name, b.id('Promise'));
}

/** In a resumable function, saves the result of `value` so that resuming does not evaluate it again. */
export function memoizeStep(frame: Frame, value: es.Expression): es.Expression {
  if (frame.convention.kind !== 'resumable') return value;
  const name = frame.createIdentifier('result');
  saveResult(frame, name, value);
  return name;
}

function saveResult(frame: Frame, name: es.Identifier, value: es.Expression): void {
  emitSavedStep(frame, name, () => frame.out.push(b.assignment(name, value)));
}

/** Emits the statements of `write`, which assign the saved result `name`, so that resuming skips them. */
export function emitSavedStep(frame: Frame, name: es.Identifier, write: () => void): void {
  frame.savedResults.push(name);
  const statements = frame.collectStatements(write);
  const isSimple = statements.length === 1 && statements[0]!.type === 'ExpressionStatement';
  const isUnset = b.binary('===', name, b.literal(undefined));
  frame.out.push(b.ifStatement(isUnset, isSimple ? statements[0]! : b.block(statements)));
}

/** Clears the saved results, because each loop iteration executes its steps again. */
export function resetSavedSteps({ savedResults, out }: Frame): void {
  for (const name of savedResults) out.push(b.assignment(name, b.literal(undefined)));
}

export function makeResumable(frame: Frame, self: es.Identifier, parts: b.FunctionParts): b.FunctionParts {
  const { savedResults } = frame;
  const { params, body } = parts;
  const isResumed = frame.createIdentifier('is-resumed');
  const state = b.array([...params, b.literal(true), ...savedResults]);
  return {
    params: [...params, isResumed, ...savedResults],
    body: [
      b.labeledStatement(SUSPENSION_LABEL, body),
      b.returnStatement(frame.callRuntime('suspendFunction', [self, isResumed, state])),
    ],
    async: false,
    self,
  };
}
