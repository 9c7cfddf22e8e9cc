/** The rules for a result that nothing reads. */
import type { Call, Chain, Computation, Return, Thunk, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition } from '../infer/origins.ts';
import { resolveTerm, type ComputationType, type Type } from '../types/type.ts';
import { getResultKind, splitFunctionType } from '../types/view.ts';
import { DISCARDED_BY_CALLERS, EXIT_STATUS_OF_CALLER, mayBeRead, UNKNOWN, type Usage } from './usage.ts';

/** Returns the number of parameters of the block that `node` returns, or 0 if it returns no block. */
export function getResultArity(inference: Inference, node: Computation): number {
  const computation = resolveTerm(inference.resultTypes.get(node)!);
  return computation.kind === 'returner' ? splitFunctionType(computation.parts[1])[0].length : 0;
}

/** Whether a Bool result with this `usage` has no effect. */
export function ignoresBool({ consumer, isInCallee, isStatusRead }: Usage): boolean {
  return consumer === 'none' && !isInCallee && !isStatusRead;
}

export function checkCallResult(inference: Inference, call: Call, usage: Usage): void {
  const type = inference.resultTypes.get(call);
  if (!type || usage.isInCallee || inference.untypedCalls.has(call)) return;
  const { span } = call;
  const kind = getResultKind(type);
  if (kind === 'arrow') inference.report({ kind: 'discarded-function', span, call, type });
  else if (kind === 'Thunk') inference.report({ kind: 'discarded-block', span, call });
  else if (returnsHandles(type)) inference.report({ kind: 'discarded-handle', span });
  else if (kind === 'Bool' && ignoresBool(usage) && !returnsCallbackResult(inference, call))
    inference.report({ kind: 'ignored-bool', span, failureObserver: usage.failureObserver });
  else if (usage.isFollowed && !usage.failureObserver && isDataTransformation(call, kind))
    inference.report({ kind: 'discarded-result', span, call });
}

/** Whether `call` only computes new data, whose type has `kind`. A conversion to a number may be a test of its text. */
function isDataTransformation({ callee }: Call, kind: string | undefined): boolean {
  const isData = kind === 'String' || kind === 'List' || kind === 'Map';
  return isData && callee.kind === 'builtin' && callee.builtin.effect === 'pure';
}

/** Reports `!{"$dir/hook.sh"}`, which is written to capture a program's output, and gives its path. */
export function checkForcedPath(inference: Inference, { body: { statements } }: Thunk): void {
  const [sole] = statements;
  if (statements.length === 1 && sole?.kind === 'return' && sole.isImplicit && isPathText(sole.value))
    inference.report({ kind: 'forced-path', span: sole.span });
}

function returnsHandles(type: ComputationType): boolean {
  const computation = resolveTerm(type);
  return computation.kind === 'returner' && isHandleOrListOfHandles(computation.parts[1]);
}

export function isHandleOrListOfHandles(type: Type): boolean {
  const resolved = resolveTerm(type);
  return (resolved.kind === 'List' ? resolveTerm(resolved.parts[0]) : resolved).kind === 'Handle';
}

function returnsCallbackResult(inference: Inference, { callee }: Call): boolean {
  return callee.kind === 'builtin' && inference.getCallbackRoles(callee.builtin).includes('returned');
}

/** Returns the usage that `call` contributes to the body of its function. */
export function getCalleeUsage(inference: Inference, call: Call, usage: Usage): Usage {
  if (mayBeRead(usage)) return usage;
  const kind = getResultKind(inference.resultTypes.get(call));
  if (kind !== 'String' && kind !== 'Bool' && kind !== 'variable') return UNKNOWN;
  return usage.consumer === 'none' && kind !== 'Bool' ? DISCARDED_BY_CALLERS : EXIT_STATUS_OF_CALLER;
}

export function checkReturnedValue(inference: Inference, node: Return, usage: Usage): void {
  const { span, value, isImplicit } = node;
  const kind = getResultKind(inference.resultTypes.get(node));
  const isConstant =
    value.kind === 'literal' || value.kind === 'list' || value.kind === 'map' || value.kind === 'variant';
  if (value.kind === 'invalid' || (usage.isFallback && isConstant && !isPathText(value))) return;
  if (kind === 'Bool') {
    // `true` alone is the usual way to do nothing.
    if (ignoresBool(usage) && !(value.kind === 'literal' && value.value === true))
      inference.report({ kind: 'ignored-bool', span, failureObserver: usage.failureObserver });
  } else if (
    isImplicit &&
    kind !== undefined &&
    kind !== 'arrow' &&
    isLostValue(inference, value, kind, usage)
  ) {
    inference.report({
      kind: 'value-statement',
      span,
      typeKind: kind,
      arity: getResultArity(inference, node),
    });
  }
}

function isLostValue(inference: Inference, value: Value, kind: Type['kind'], usage: Usage): boolean {
  const { consumer, isInCallee, failureObserver } = usage;
  if (kind === 'Thunk') return !isInCallee;
  const isPath = isPathText(findDefinition(inference, value));
  // The statement may be there to test whether the value can be computed, as in `succeeds { $m[key] }`.
  if (failureObserver && value.kind !== 'variable' && value.kind !== 'literal') return isPath;
  if (consumer === 'none' && !isInCallee) return value.kind !== 'literal' || value.value !== null;
  // The result of a function or a script need not be read, so only what may name a program is reported.
  if (consumer === 'status' && isInCallee) return isPath;
  const isReference = value.kind === 'variable' || value.kind === 'index';
  return isPath || (isReference && (kind === 'String' || kind === 'variable'));
}

/** Whether `node` is text whose first word has a slash, or that is only an inserted value. */
function isPathText(node: Value | Computation): boolean {
  if (node.kind !== 'literal' && node.kind !== 'interpolation') return node.kind === 'tilde';
  const parts = node.kind === 'literal' ? [node] : node.parts;
  const text = parts.map((part) => (part.kind === 'literal' ? String(part.value) : '$')).join('');
  return /^[^\s:/]*\//.test(text) || (node.kind === 'interpolation' && text === '$');
}

/** Reports an arm of `chain` whose `false` is meant to select the next arm. Returns false if there is one. */
export function checkChain(inference: Inference, chain: Chain, usage: Usage): boolean {
  if (usage.consumer === 'value') return true;
  const last = chain.arms.at(-1)!;
  const arm = chain.arms.find(
    (arm) =>
      arm !== last &&
      !inference.untypedCalls.has(arm) &&
      getResultKind(inference.resultTypes.get(arm)) === 'Bool',
  );
  if (!arm) return true;
  const fallback = findDefinition(inference, last);
  const diverges = inference.untypedCalls.has(last);
  const isIntended =
    usage.consumer === 'unknown'
      ? !isBuiltinPredicate(inference, arm) || !diverges
      : fallback.kind === 'literal' && fallback.value === false && !ignoresBool(usage);
  if (!isIntended)
    inference.report({ kind: 'predicate-chain', span: arm.span, chain, isFallbackBool: !diverges });
  return isIntended;
}

/** Whether `node` is only a test by a builtin or an operator, which answers `false` instead of failing. */
export function isBuiltinPredicate(inference: Inference, node: Computation): boolean {
  if (getResultKind(inference.resultTypes.get(node)) !== 'Bool') return false;
  if (node.kind === 'return') return node.value.kind === 'binary' || node.value.kind === 'unary';
  return (
    node.kind === 'call' &&
    node.callee.kind === 'builtin' &&
    node.callee.builtin.status === 'bool' &&
    node.args.every(({ kind }) => kind !== 'result')
  );
}
