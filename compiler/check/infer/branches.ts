import type { Span } from '../../syntax/diagnostic.ts';
import type { Case, Chain, Computation, If } from '../core.ts';
import { getFields, getRowTail } from '../types/rows.ts';
import { BOOL, CLOSED_ROW, createVariantType } from '../types/type.ts';
import type { ComputationType, LabeledType, Type } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import { getGroundRoute } from '../types/view.ts';
import { inferComputation, recordResultType, RETURNS_UNIT } from './computations.ts';
import type { Inference } from './inference.ts';
import { joinArms, type JoinedArm } from './joins.ts';
import { bindPattern } from './patterns.ts';
import { inferValue } from './values.ts';

function inferArm(inference: Inference, node: Computation): JoinedArm {
  return { type: inferComputation(inference, node), span: getResultSpan(node), node };
}

/** Returns the span of the statement that determines the type of `node`. */
export function getResultSpan(node: Computation): Span {
  return (node.kind === 'sequence' && node.statements.at(-1)?.span) || node.span;
}

export function inferChain(inference: Inference, { arms, span }: Chain): ComputationType {
  const joined = arms.map((arm) => inferArm(inference, arm));
  for (const { node, type } of joined) recordResultType(inference, node as Computation, type);
  return joinArms(inference, '?', span, joined);
}

export function inferIf(inference: Inference, node: If): ComputationType {
  const { branches, otherwise, span } = node;
  const arms = branches.map(({ condition, body }) => {
    inference.expectType(inferValue(inference, condition), BOOL, condition.span, { kind: 'condition' });
    return inferArm(inference, body);
  });
  if (otherwise) return joinArms(inference, 'if', span, [...arms, inferArm(inference, otherwise)]);
  if (arms.length === 1) {
    inference.ifsWithoutElse.set(node, arms[0]!.type);
    return RETURNS_UNIT;
  }
  // With `elsif` and no `else`, results are still discarded, but output can be the payload.
  const discardedArms = arms.map((arm) =>
    getGroundRoute(arm.type) === 'value' ? { ...arm, type: RETURNS_UNIT } : arm,
  );
  return joinArms(inference, 'if', span, [{ type: RETURNS_UNIT, span, node: undefined }, ...discardedArms]);
}

export function inferCase(inference: Inference, node: Case): ComputationType {
  const { scrutinee } = node;
  const type = inferValue(inference, scrutinee);
  const variant = createVariantType([], inference.createFreshVariable());
  if (unifyTypes(type, variant)) inference.report({ kind: 'not-variant', span: scrutinee.span, type });

  const payloads = new Map<string, Type>();
  const arms = node.arms.map(({ tag, pattern, body }) => {
    const payload = inference.createFreshVariable();
    payloads.set(tag, payload);
    bindPattern(inference, pattern, payload);
    return inferArm(inference, body);
  });
  closeVariant(inference, node, variant, payloads);
  return joinArms(inference, 'case', node.span, arms);
}

/**
 * Checks exhaustiveness and closes `variant` over the arms' tags. An open row is extended with the tags that
 * it lacks.
 */
function closeVariant(
  inference: Inference,
  { scrutinee, arms }: Case,
  variant: LabeledType,
  payloads: Map<string, Type>,
): void {
  const [row] = variant.parts;
  const known = getFields(row);
  const tags = [...known.keys()].filter((tag) => !payloads.has(tag));
  const impossible = getRowTail(row).kind === 'closed' && arms.find(({ tag }) => !known.has(tag));
  if (impossible) {
    inference.report({ kind: 'impossible-tag', span: impossible.span, tag: impossible.tag, type: variant });
  } else if (tags.length > 0) {
    const matched = [...payloads.keys()];
    inference.report({
      kind: 'unmatched-tags',
      span: scrutinee.span,
      tags,
      matched,
      lastArm: arms.at(-1)!.span,
    });
  } else {
    unifyTypes(variant, createVariantType(new Map([...payloads, ...known]), CLOSED_ROW));
  }
  for (const { tag, span } of arms) {
    const payloadType = known.get(tag);
    if (!payloadType) continue;
    inference.expectType(payloadType, payloads.get(tag)!, span, {
      kind: 'payload',
      tag,
      scrutinee: scrutinee.span,
    });
  }
}
