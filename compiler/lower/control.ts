/** Lowers `if`, `case`, fallback chains and `try`. */
import type * as core from '../check/core.ts';
import { getCallbackArities } from './builtins.ts';
import { lowerComputation } from './computations.ts';
import { getConnection } from './connections.ts';
import { lowerApplication, lowerCallArguments } from './functions.ts';
import { Effect, STREAM_EFFECTS } from './ir.ts';
import type * as ir from './ir.ts';
import { discardResult } from './if-without-else.ts';
import type { Lowering } from './lowering.ts';
import {
  createArray,
  getUncapturedContext,
  createBlock,
  createBody,
  createIf,
  createConstant,
  createContextCall,
  createPureCall,
  createCommandSite,
  UNIT,
  createVariable,
} from './nodes.ts';
import { lowerParameterPattern } from './patterns.ts';
import { addSpans, getBodySpans } from './source-spans.ts';
import { resetStatusAfter, emitStatusUpdate } from './status.ts';
import { hoistOperands, lowerCondition, lowerValue } from './values.ts';

/** The output of a value-routed arm is not captured, even if that of its siblings is. */
function getArmContext(lowering: Lowering, arm: core.Computation | core.Value, cx: ir.Context): ir.Context {
  return lowering.annotations.valueRoutedArms.has(arm) ? getUncapturedContext(cx) : cx;
}

function lowerArm(lowering: Lowering, arm: core.Computation, cx: ir.Context): ir.Expression {
  return lowerComputation(lowering, arm, getArmContext(lowering, arm, cx));
}

export function lowerIf(lowering: Lowering, node: core.If, cx: ir.Context): ir.Expression {
  const { branches, otherwise } = node;
  const lowerBody = (body: core.Computation): ir.Expression => {
    if (branches.length > 1 || otherwise) return lowerArm(lowering, body, cx);
    const effect = lowerComputation(lowering, body, getUncapturedContext(cx));
    return lowering.annotations.unitIfs.has(node) ? discardResult(effect) : createBlock([effect], UNIT);
  };
  const lowered = branches.map(({ condition, body }) => ({
    test: emitStatusUpdate(lowering, 'bool', lowerCondition(lowering, condition, cx), cx),
    body: lowerBody(body),
  }));
  const fallback = otherwise ? lowerArm(lowering, otherwise, cx) : UNIT;
  return lowered.reduceRight<ir.Expression>((rest, { test, body }, index) => {
    const branch = branches[index]!;
    const alternate = index === branches.length - 1 ? otherwise : undefined;
    return addSpans(createIf(test, body, rest), {
      statement: index === 0 ? node.span : { ...node.span, start: branch.condition.span.start },
      bodies: [getBodySpans(branch.body), alternate && getBodySpans(alternate)],
    });
  }, fallback);
}

export function lowerCase(lowering: Lowering, node: core.Case, cx: ir.Context): ir.Expression {
  const scrutinee = lowerValue(lowering, node.scrutinee, cx);
  const arms = node.arms.map(({ tag, pattern, body }) => {
    const destructuring: ir.Statement[] = [];
    const payload =
      pattern.kind === 'wildcard' ? undefined : lowerParameterPattern(lowering, pattern, cx, destructuring);
    return { tag, payload, body: createBlock(destructuring, lowerArm(lowering, body, cx)) };
  });
  return addSpans<ir.Match>(
    { kind: 'match', scrutinee, arms, site: node.scrutinee.span },
    { bodies: node.arms.map(({ body, span }) => getBodySpans(body, span)) },
  );
}

export function lowerChain(lowering: Lowering, node: core.Chain, cx: ir.Context): ir.Expression {
  const { hasInput, output } = getConnection(lowering, node);
  if (hasInput || output) {
    const arms = node.arms.map((arm) => createBody(arm.span, (inner) => lowerArm(lowering, arm, inner)));
    return createContextCall('runChain', cx, [createArray(arms), createConstant(output ?? null)], node.span, {
      effects: Effect.Loops,
    });
  }
  return node.arms
    .map((arm) => lowerArm(lowering, arm, cx))
    .reduceRight((rest, arm, index) => {
      const { span } = node.arms[index + 1]!;
      const attempt = createTry(arm, cx, 'recoverForFallback', (failure) => createBlock([failure], rest));
      return addSpans(attempt, { bodies: [{ whole: { ...node.span, start: span.start }, result: span }] });
    });
}

/** Whether `node` is a saturated call of a builtin with `withOutputTarget`, and writes directly to a `>` or a pipe. */
export function hasOutputTargetVariant(lowering: Lowering, node: core.Call): boolean {
  if (node.callee.kind !== 'builtin') return false;
  const { withOutputTarget, parameters } = node.callee.builtin;
  if (!withOutputTarget || node.args.length !== parameters.length) return false;
  return getConnection(lowering, node).output !== undefined;
}

export function lowerCallWithOutputTarget(
  lowering: Lowering,
  node: core.Call,
  cx: ir.Context,
): ir.Expression {
  const { builtin } = node.callee as core.BuiltinName;
  const args = lowerCallArguments(lowering, node, cx);
  const operands = [...args, createConstant(getConnection(lowering, node).output)];
  const waits = builtin.effect === 'suspends' ? STREAM_EFFECTS : Effect.None;
  const properties = { effects: Effect.Loops | waits, callbacks: getCallbackArities(builtin) };
  const name = builtin.withOutputTarget as ir.RuntimeName;
  const result = createContextCall(
    name,
    cx,
    operands,
    createCommandSite(node.span, builtin.name),
    properties,
  );
  return emitStatusUpdate(lowering, builtin.status, result, cx);
}

export function lowerTry(
  lowering: Lowering,
  { body, handler, span }: core.Try,
  cx: ir.Context,
): ir.Expression {
  const statements = hoistOperands(lowering, [body, handler], cx);
  const attempt = lowerApplication(lowering, body, [], getArmContext(lowering, body, cx), span);
  const ignoresError = handler.kind === 'thunk' && handler.parameters[0]?.kind === 'wildcard';
  const lowerHandler = (failure: ir.Expression): ir.Expression => {
    const error =
      ignoresError && handler.parameters.length === 1
        ? failure
        : createPureCall('createErrorRecord', [failure]);
    return lowerApplication(lowering, handler, [error], getArmContext(lowering, handler, cx), span);
  };
  const lowered = createTry(resetStatusAfter(lowering, attempt, cx), cx, 'recoverFailure', lowerHandler);
  return createBlock(statements, addSpans(lowered, { bodies: [getBodySpans(handler)] }));
}

function createTry(
  body: ir.Expression,
  cx: ir.Context,
  recovery: 'recoverFailure' | 'recoverForFallback',
  lowerHandler: (failure: ir.Expression) => ir.Expression,
): ir.Try {
  const thrown = createVariable('thrown');
  const failure = createContextCall(recovery, cx, [thrown], undefined, { effects: Effect.None });
  return { kind: 'try', body, thrown, handler: lowerHandler(failure) };
}
