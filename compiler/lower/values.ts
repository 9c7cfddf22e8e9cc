import type * as core from '../check/core.ts';
import { isExpanded } from '../check/resolve/expansion.ts';
import { lowerBuiltinValue } from './builtins.ts';
import { lowerList, lowerMap } from './collections.ts';
import { lowerComputation } from './computations.ts';
import { lowerThunk } from './functions.ts';
import { Effect } from './ir.ts';
import type * as ir from './ir.ts';
import { throwUnexpectedNode, type Lowering } from './lowering.ts';
import { lowerScriptName } from './modules.ts';
import {
  getUncapturedContext,
  createBody,
  createIf,
  createConstant,
  createContextCall,
  createStrictEquality,
  createPureCall,
  bindTemporary,
} from './nodes.ts';
import { lowerSourcedName } from './sourced-names.ts';
import { emitStatusUpdate } from './status.ts';
import { addSpans } from './source-spans.ts';

const AMBIENT_READERS = {
  ARGS: 'getAmbientArgs',
  CWD: 'getAmbientCwd',
  ENV: 'getAmbientEnv',
  NPROC: 'getAmbientNproc',
  STATUS: 'getAmbientStatus',
  USER: 'getAmbientUser',
} as const;

const HOME_EXPANDERS = { path: 'expandHome', pattern: 'expandHomeInPattern' } as const;

export function lowerValue(lowering: Lowering, value: core.Value, cx: ir.Context): ir.Expression {
  const hoisted = lowering.hoistedValues.get(value);
  if (hoisted) return hoisted;
  if (isExpanded(value)) {
    const text = value.kind === 'tilde' ? createConstant(value.text) : lowerUnexpanded(lowering, value, cx);
    return createContextCall(HOME_EXPANDERS[value.expansion], cx, [text], value.span);
  }
  return lowerUnexpanded(lowering, value, cx);
}

function lowerUnexpanded(lowering: Lowering, value: core.Value, cx: ir.Context): ir.Expression {
  const lowerPart = (part: core.Value): ir.Expression => lowerValue(lowering, part, cx);
  switch (value.kind) {
    case 'literal':
      return createConstant(value.value);
    case 'interpolation':
      return {
        kind: 'template',
        parts: value.parts.map((part) => createPureCall('formatInterpolation', [lowerPart(part)], part.span)),
        site: value.span,
      };
    case 'tilde':
      return createContextCall('expandTilde', cx, [createConstant(value.text)]);
    case 'variable':
      return lowering.getVariable(value.binder);
    case 'builtin':
      return lowerBuiltinValue(lowering, value);
    case 'ambient':
      if (value.name === 'STATUS') lowering.requireFeatures('status');
      return value.name === 'SCRIPT'
        ? lowerScriptName(lowering, cx)
        : createContextCall(AMBIENT_READERS[value.name], cx, []);
    case 'sourced':
      return lowerSourcedName(lowering, value, cx);
    case 'list':
      return lowerList(lowering, value, cx);
    case 'map':
      return lowerMap(lowering, value, cx);
    case 'variant':
      return { kind: 'variant', tag: value.tag, payload: value.payload && lowerPart(value.payload) };
    case 'thunk':
      return { kind: 'closure', fn: lowerThunk(lowering, value) };
    case 'index':
      return createIndex(lowerPart(value.target), lowerPart(value.key), value);
    case 'unary':
      return value.operator === '-'
        ? createPureCall('negateNumber', [lowerPart(value.operand)], value.span)
        : createStrictEquality(lowerCondition(lowering, value.operand, cx), false);
    case 'binary':
      return lowerBinary(lowering, value, cx);
    case 'result':
      return emitStatusUpdate(lowering, 'bool', lowerResult(lowering, value, getUncapturedContext(cx)), cx);
    case 'invalid':
      return throwUnexpectedNode(value);
  }
}

export function lowerCondition(lowering: Lowering, value: core.Value, cx: ir.Context): ir.Expression {
  return createPureCall('expectBool', [lowerValue(lowering, value, cx)], value.span);
}

/**
 * Returns statements that evaluate `values` once, outside the redirects or scope of their computation.
 * Literals stay in place, because they have no effects and can be inlined there.
 */
export function hoistOperands(
  lowering: Lowering,
  values: readonly (core.Value | core.Spread)[],
  cx: ir.Context,
): ir.Statement[] {
  const statements: ir.Statement[] = [];
  for (const item of values) {
    const value = item.kind === 'spread' ? item.value : item;
    if (value.kind === 'thunk' || value.kind === 'builtin' || value.kind === 'literal') continue;
    lowering.hoistedValues.set(value, bindTemporary(lowerValue(lowering, value, cx), 'operand', statements));
  }
  return statements;
}

function createIndex(target: ir.Expression, key: ir.Expression, { span }: core.Index): ir.Expression {
  return key.kind === 'constant' && typeof key.value === 'string'
    ? { kind: 'field', target, key: key.value, site: span }
    : createPureCall('indexValue', [target, key], span);
}

function lowerBinary(
  lowering: Lowering,
  { operator, left, right, span }: core.Binary,
  cx: ir.Context,
): ir.Expression {
  if (operator === '&&' || operator === '||') {
    const first = lowerCondition(lowering, left, cx);
    const second = lowerCondition(lowering, right, cx);
    const lowered =
      operator === '&&'
        ? createIf(first, second, createConstant(false))
        : createIf(first, createConstant(true), second);
    return addSpans(lowered, { statement: span });
  }
  return {
    kind: 'operation',
    operator,
    left: lowerValue(lowering, left, cx),
    right: lowerValue(lowering, right, cx),
    site: span,
  };
}

function lowerResult(lowering: Lowering, result: core.Result, cx: ir.Context): ir.Expression {
  const lowerBody = (inner: ir.Context): ir.Expression =>
    lowerComputation(lowering, result.computation, inner);
  if (lowering.annotations.captured.has(result)) return createCapture(lowerBody, cx, result.span);
  const last = findLastStatement(result.computation);
  if (last?.kind === 'sourced-call') lowering.uncapturedResults.add(last);
  return lowerBody(cx);
}

/** Returns the statement that gives `node` its value, through sequences and forced block literals. */
function findLastStatement(node: core.Statement | undefined): core.Statement | undefined {
  if (node?.kind === 'sequence') return findLastStatement(node.statements.at(-1));
  const isForcedLiteral = node?.kind === 'call' && node.args.length === 0;
  return isForcedLiteral && node.callee.kind === 'thunk' ? findLastStatement(node.callee.body) : node;
}

export function createCapture(
  lowerBody: (cx: ir.Context) => ir.Expression,
  cx: ir.Context,
  span: core.Result['span'],
): ir.Expression {
  return createContextCall('captureOutput', cx, [createBody(span, lowerBody)], span, {
    effects: Effect.None,
  });
}
