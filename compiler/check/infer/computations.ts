import type { Computation, Pipeline, Redirectable, Sequence, Statement } from '../core.ts';
import { createValueReturner, UNIT, type ComputationType } from '../types/type.ts';
import { getResultKind } from '../types/view.ts';
import { inferDefinitions, inferLet } from './boundaries.ts';
import { inferCase, inferChain, inferIf } from './branches.ts';
import { inferCall, inferSourcedCall, getUnsaturatedBuiltinType } from './calls.ts';
import { inferCommand } from './commands.ts';
import { inferAliasStatement } from './handlers.ts';
import type { Inference } from './inference.ts';
import { inferLoad } from './modules.ts';
import { inferAudit, inferGrant, inferGuard, inferTry, inferWithin } from './scopes.ts';
import { inferTextOperand, inferValue } from './values.ts';

export const RETURNS_UNIT = createValueReturner(UNIT);

export function inferComputation(inference: Inference, computation: Computation): ComputationType {
  switch (computation.kind) {
    case 'return':
      return recordResultType(
        inference,
        computation,
        createValueReturner(inferValue(inference, computation.value)),
      );
    case 'call':
      return recordResultType(
        inference,
        computation,
        inferCall(inference, inferRedirects(inference, computation)),
      );
    case 'command':
      return inferCommand(inference, inferRedirects(inference, computation));
    case 'sourced-call':
      return recordUnchecked(
        inference,
        inferSourcedCall(inference, inferRedirects(inference, computation.otherwise)),
      );
    case 'load':
      return recordUnchecked(inference, inferLoad(inference, inferRedirects(inference, computation)));
    case 'pipeline':
      return inferPipeline(inference, computation);
    case 'chain':
      return inferChain(inference, computation);
    case 'if':
      return inferIf(inference, computation);
    case 'case':
      return inferCase(inference, computation);
    case 'try':
      return inferTry(inference, inferRedirects(inference, computation));
    case 'guard':
      return inferGuard(inference, inferRedirects(inference, computation));
    case 'within':
      return inferWithin(inference, inferRedirects(inference, computation));
    case 'grant':
      return inferGrant(inference, inferRedirects(inference, computation));
    case 'audit':
      return inferAudit(inference, inferRedirects(inference, computation));
    case 'sequence':
      return inferSequence(inference, computation);
    case 'invalid':
      return inference.createFreshVariable();
  }
}

function recordUnchecked(inference: Inference, type: ComputationType): ComputationType {
  inference.variableUses?.recordUse(type, 'unchecked');
  return type;
}

/**
 * Infers the redirect targets of `node`, and returns `node`. A redirect constrains neither its type nor the
 * target's.
 */
function inferRedirects<Node extends Redirectable>(inference: Inference, node: Node): Node {
  if (node.redirects.length === 0) return node;
  for (const redirect of node.redirects) {
    if (redirect.kind !== 'duplicate') inferTextOperand(inference, redirect.target, 'redirect');
  }
  return node;
}

/** A sequence has the type of its last statement. Its aliases are in static scope until it ends. */
export function inferSequence(inference: Inference, { statements }: Sequence): ComputationType {
  const mark = inference.handlers.mark();
  let type: ComputationType = RETURNS_UNIT;
  for (let index = 0; index < statements.length; index++)
    type = inferStatement(inference, statements[index]!);
  inference.handlers.restore(mark);
  return type;
}

export function inferStatement(inference: Inference, statement: Statement): ComputationType {
  if (statement.kind === 'let') {
    inferLet(inference, statement);
  } else if (statement.kind === 'definitions') {
    inferDefinitions(inference, statement);
  } else if (!inferAliasStatement(inference, statement)) {
    return inferComputation(inference, statement);
  }
  return RETURNS_UNIT;
}

/** Records `type` for the usage analysis, and returns it. */
export function recordResultType(
  inference: Inference,
  node: Computation,
  type: ComputationType,
): ComputationType {
  const kind = getResultKind(type);
  if (kind !== 'Unit') inference.resultTypes.set(node, type);
  if (kind === 'variable' && node.kind === 'call') inference.untypedCalls.add(node);
  return type;
}

/** A pipe adds no constraint between stages: each only has to have a returner type. */
function inferPipeline(inference: Inference, { stages }: Pipeline): ComputationType {
  let type = RETURNS_UNIT;
  for (const stage of stages) {
    const inferred = recordResultType(inference, stage, inferComputation(inference, stage));
    const unsaturatedType = stage.kind === 'call' ? getUnsaturatedBuiltinType(inference, stage) : undefined;
    type = inference.expectReturner(unsaturatedType ?? inferred, stage.span, 'a pipeline stage');
  }
  return type;
}
