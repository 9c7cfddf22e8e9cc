/** The rules for the callbacks of builtins. */
import type { BuiltinName, Call, Computation, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition, findTypeOrigin } from '../infer/origins.ts';
import { getLastComputation, isEcho } from '../nodes.ts';
import type { CallbackRole } from '../types/callback-roles.ts';
import { getBuiltinSignature } from '../types/notation.ts';
import type { ComputationType } from '../types/type.ts';
import { isByteRoutedThunk, getResultKind, splitFunctionType } from '../types/view.ts';
import { ignoresBool, isBuiltinPredicate } from './results.ts';
import { isDevicePath } from './streams.ts';
import { DISCARDED, getFollowedUsage, mayBeRead, UNKNOWN, type Usage } from './usage.ts';

/** Returns the usage of the result of `callback`, in a `call` whose own result has `usage`. */
export function getCallbackUsage(
  inference: Inference,
  call: Call,
  callback: Value,
  role: CallbackRole,
  usage: Usage,
): Usage {
  const { name, retriesOnFailure } = (call.callee as BuiltinName).builtin;
  const ignored: Usage = { ...DISCARDED, failureObserver: name };
  switch (role) {
    case 'iterated':
      return getFollowedUsage(mayBeRead(usage) ? inference.readsStatus : usage.isStatusRead);
    case 'ignored': {
      // A block that only returns a constant tests nothing.
      const sole = getSoleComputation(inference, callback);
      return sole?.kind === 'return' && !sole.isImplicit && sole.value.kind === 'literal' ? UNKNOWN : ignored;
    }
    case 'returned': {
      if (!retriesOnFailure) return usage;
      const isBool = getResultKind(getBodyType(inference, callback)) === 'Bool';
      const sole = getSoleComputation(inference, callback);
      const isIgnored = isBool && (!mayBeRead(usage) || (sole && isBuiltinPredicate(inference, sole)));
      return isIgnored ? ignored : { ...usage, failureObserver: name };
    }
    case 'collected':
      if (usage.consumer === 'value') return usage;
      // If the list is discarded too, a callback that is only a String has no effect at all.
      return !mayBeRead(usage) && !usage.isInCallee && isOnlyText(inference, callback) ? usage : UNKNOWN;
    case 'key':
    case 'consumed':
      return UNKNOWN;
  }
}

function isOnlyText(inference: Inference, callback: Value): boolean {
  const sole = callback.kind === 'thunk' ? getSoleComputation(inference, callback) : undefined;
  return (
    sole?.kind === 'return' &&
    sole.isImplicit === true &&
    getResultKind(getBodyType(inference, callback)) === 'String'
  );
}

function getSoleComputation(inference: Inference, callback: Value): Computation | undefined {
  const block = findDefinition(inference, callback);
  return block.kind === 'thunk' && block.body.statements.length === 1
    ? getLastComputation(block.body)
    : undefined;
}

/** Returns the type of the callback's body, once it has all its arguments. */
function getBodyType(inference: Inference, callback: Value): ComputationType | undefined {
  const type = inference.callbackTypes.get(callback);
  return type && splitFunctionType(type)[1];
}

/** `usage` is that of the list if the results are collected, and otherwise that of each result. */
export function checkCallback(
  inference: Inference,
  call: Call,
  callback: Value,
  role: CallbackRole,
  usage: Usage,
): void {
  const { span } = callback;
  const body = getBodyType(inference, callback);
  if (role === 'key' || role === 'collected') {
    const type = inference.callbackTypes.get(callback);
    if (!type || !isByteRoutedThunk(type) || (role === 'collected' && usage.consumer !== 'value')) return;
    const last = callback.kind === 'thunk' ? getLastComputation(callback.body) : undefined;
    inference.report({
      kind: 'uncollected-output',
      span,
      call,
      last,
      origin: findTypeOrigin(inference, callback).span,
    });
  } else if (callback.kind === 'thunk') {
    const { builtin } = call.callee as BuiltinName;
    if (role === 'ignored' && getBuiltinSignature(builtin).resultKind === 'Unit')
      for (const statement of callback.body.statements)
        if (statement.kind !== 'let' && statement.kind !== 'definitions')
          checkAttemptedWrite(inference, call, statement);
  } else if (getResultKind(body) === 'Bool' && ignoresBool(usage)) {
    inference.report({ kind: 'ignored-bool', span, failureObserver: usage.failureObserver });
  } else if (getResultKind(body) === 'Handle' && usage.consumer === 'none' && role !== 'returned') {
    inference.report({ kind: 'discarded-handle', span });
  }
}

/** Warns if the failure that `call` ignores also discards what `statement` writes to a file. */
function checkAttemptedWrite(inference: Inference, call: Call, statement: Computation): void {
  const writer = statement.kind === 'pipeline' ? statement.stages.at(-1)! : statement;
  if (!('redirects' in writer)) return;
  const cannotFail =
    statement.kind === 'command'
      ? isEcho(statement.head.text)
      : statement.kind === 'call' &&
        statement.callee.kind === 'builtin' &&
        statement.callee.builtin.effect === 'writes';
  if (cannotFail) return;
  for (const redirect of writer.redirects) {
    if (redirect.kind !== 'write' || redirect.fd !== 1) continue;
    if (!isDevicePath(inference, redirect.target))
      inference.report({ kind: 'attempted-write', span: redirect.span, call });
  }
}
