/**
 * The arms of a branch are joined rather than unified: a byte-routed arm is compatible with a value-routed
 * arm that returns Unit. While some arm's route is a variable and none is `bytes`, the join's route is
 * undetermined, and the join is deferred to the boundary whose level those route variables have.
 */
import type { Span } from '../../syntax/diagnostic.ts';
import type { Computation, Value } from '../core.ts';
import type { JoinForm, Reason } from '../errors/type-error.ts';
import { lowerLevels } from '../types/schemes.ts';
import {
  VALUE_ROUTE,
  createReturnerType,
  resolveTerm,
  createValueReturner,
  UNIT,
  BYTES_RETURNER,
} from '../types/type.ts';
import type { ComputationType, ReturnerType, Route } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import { widenImportedArms } from './imported-arms.ts';
import type { Inference } from './inference.ts';

export interface JoinedArm<ArmType extends ComputationType = ComputationType> {
  readonly type: ArmType;
  readonly span: Span;
  /** Undefined for the implicit `else` of an `if`. */
  readonly node: Computation | Value | undefined;
}

interface JoinConstraint {
  readonly form: JoinForm;
  readonly span: Span;
  readonly arms: readonly JoinedArm<ReturnerType>[];
}

/** A deferred join. `type` is the placeholder for its result. */
export interface DeferredJoin extends JoinConstraint {
  readonly type: ReturnerType;
}

type RouteKind = 'value' | 'bytes';

/** Returns the joined type of `arms`. If they may all be functions, they have no routes and are unified. */
export function joinArms(
  inference: Inference,
  form: JoinForm,
  span: Span,
  arms: readonly JoinedArm[],
): ComputationType {
  const kinds = arms.map(({ type }) => resolveTerm(type).kind);
  const requiresReturner = form === 'case' || form === 'try';
  if (!kinds.includes('returner') && (!requiresReturner || kinds.includes('arrow'))) {
    const [{ type, span: first }] = arms as [JoinedArm];
    const reason: Reason = { kind: 'arms', form, first };
    return arms.every((arm) => inference.expectType(arm.type, type, arm.span, reason))
      ? type
      : inference.createFreshVariable();
  }

  const returnerArms = arms.map(({ type, span, node }) => {
    return { type: inference.expectReturner(type, span, `an arm of \`${form}\``), span, node };
  });
  const joined = { form, span, arms: widenImportedArms(inference, returnerArms) };
  const routeKind = determineRouteKind(joined);
  const type = routeKind && unifyArmsOnRoute(inference, joined, routeKind);
  if (type) return type;
  const unknown = createReturnerType(inference.createFreshVariable(), inference.createFreshVariable());
  if (!routeKind) inference.deferredJoins.push({ ...joined, type: unknown });
  return unknown;
}

/** Solves the deferred joins from `startIndex` on whose route is now determined, iterating to a fixed point. */
export function solveDeterminedJoins(inference: Inference, startIndex: number): void {
  const pending = inference.deferredJoins;
  for (let previousCount = Infinity; startIndex < pending.length && pending.length < previousCount;) {
    previousCount = pending.length;
    for (const join of pending.splice(startIndex)) {
      const routeKind = determineRouteKind(join);
      if (routeKind) solveJoin(inference, join, routeKind);
      else pending.push(join);
    }
  }
}

/**
 * Solves the deferred joins from `startIndex` on, except those whose route variables all have an outer level.
 */
export function solveDeferredJoins(inference: Inference, startIndex: number): void {
  solveDeterminedJoins(inference, startIndex);
  if (inference.deferredJoins.length === startIndex) return;
  const outerLevel = inference.level - 1;
  const stillDeferred = [];
  // Reverse order: an enclosing join is deferred later, and its route determines those of the joins in its
  // arms.
  for (const join of inference.deferredJoins.splice(startIndex).reverse()) {
    const types = [join.type, ...join.arms.map(({ type }) => type)];
    const route = getRoute(join);
    if (route.kind !== 'variable') {
      solveJoin(inference, join, determineRouteKind(join) ?? route.kind);
    } else if (types.some((type) => getRoute({ type }).level > outerLevel)) {
      defaultJoinRoute(inference, join);
    } else {
      for (const type of types) lowerLevels(type, outerLevel);
      stillDeferred.push(join);
    }
  }
  for (const join of stillDeferred.reverse()) inference.deferredJoins.push(join);
}

function getRoute({ type }: { readonly type: ReturnerType }): Route {
  return resolveTerm(type.parts[0]);
}

function determineRouteKind({ arms }: JoinConstraint): RouteKind | undefined {
  if (arms.some((arm) => getRoute(arm).kind === 'bytes')) return 'bytes';
  return arms.every((arm) => getRoute(arm).kind === 'value') ? 'value' : undefined;
}

/**
 * Defaults a join that can gain no further constraint. If no arm excludes `bytes`, all arms share one route
 * variable.
 */
function defaultJoinRoute(inference: Inference, join: DeferredJoin): void {
  const returnsData = (arm: JoinedArm<ReturnerType>): boolean =>
    getRoute(arm).kind === 'value' && resolveTerm(arm.type.parts[1]).kind !== 'Unit';
  const routeKind = determineRouteKind(join) ?? (join.arms.some(returnsData) ? 'value' : undefined);
  if (routeKind) return solveJoin(inference, join, routeKind);
  const type = unifyArmResults(inference, join, getRoute(join));
  if (type) inference.expectType(type, join.type, join.span, { kind: 'joined' });
}

function solveJoin(inference: Inference, join: DeferredJoin, routeKind: RouteKind): void {
  const type = unifyArmsOnRoute(inference, join, routeKind);
  if (type) inference.expectType(type, join.type, join.span, { kind: 'joined' });
}

/** Returns the joined type for `routeKind`, or undefined after reporting a mismatch. */
function unifyArmsOnRoute(
  inference: Inference,
  joined: JoinConstraint,
  routeKind: RouteKind,
): ReturnerType | undefined {
  return routeKind === 'bytes'
    ? unifyByteRoutedArms(inference, joined)
    : unifyArmResults(inference, joined, VALUE_ROUTE);
}

function unifyByteRoutedArms(inference: Inference, { form, arms }: JoinConstraint): ReturnerType | undefined {
  const byteRoutedArm = arms.find((arm) => getRoute(arm).kind === 'bytes')?.span;
  for (const arm of arms) {
    const isValueRouted = getRoute(arm).kind === 'value';
    if (unifyTypes(arm.type, isValueRouted ? createValueReturner(UNIT) : BYTES_RETURNER)) {
      inference.report({ kind: 'mixed-arms', span: arm.span, form, type: arm.type.parts[1], byteRoutedArm });
      return undefined;
    }
    if (isValueRouted && arm.node) inference.valueRoutedArms.add(arm.node);
  }
  return BYTES_RETURNER;
}

function unifyArmResults(
  inference: Inference,
  { form, arms }: JoinConstraint,
  route: Route,
): ReturnerType | undefined {
  const [{ type, span: first }] = arms as [JoinedArm<ReturnerType>];
  const [, result] = type.parts;
  const reason: Reason = { kind: 'arms', form, first };
  for (const arm of arms) {
    if (getRoute(arm).kind === 'variable') unifyTypes(getRoute(arm), route);
    if (!inference.expectType(arm.type.parts[1], result, arm.span, reason)) return undefined;
  }
  return createReturnerType(route, result);
}
