/** The rules for `let` and `return` where they are written as in an imperative language. */
import { getSourceText } from '../../syntax/diagnostic.ts';
import type { Binder, Computation, If, Result, Return, Sequence, Thunk, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition } from '../infer/origins.ts';
import { getLastComputation } from '../nodes.ts';
import { isHandleOrListOfHandles } from './results.ts';

export function checkUnreadHandle(inference: Inference, binder: Binder): void {
  const { name, span } = binder;
  const type = inference.bindings.get(binder)?.scheme;
  // A dynamically sourced file may read any binding.
  if (!type || name.startsWith('_') || inference.handlerAnalysis.hasDynamicSource) return;
  if (isHandleOrListOfHandles(type)) inference.report({ kind: 'unread-handle', span, name });
}

/** Reports a `return` that ends the branch `body` of `node` and is meant to skip the code after it. Returns false then. */
export function checkBranchReturn(inference: Inference, body: Computation, node: If): boolean {
  if (body.kind !== 'sequence') return true;
  const last = getLastComputation(body);
  if (last?.kind !== 'return' || last.isImplicit) return true;
  // Returning Unit is also how a branch does nothing, or discards the result of its last command.
  const isUnit = last.value.kind === 'literal' && last.value.value === null;
  if (node.otherwise && (isUnit || returnsInEveryBranch(node))) return true;
  if (body.statements.length > 1 && getSourceText(last.span) === 'return unit') return true;
  inference.report({ kind: 'early-return', span: last.span });
  return false;
}

function returnsInEveryBranch({ branches, otherwise }: If): boolean {
  return [...branches.map(({ body }) => body), otherwise].every(
    (body) => body?.kind === 'sequence' && getLastComputation(body)?.kind === 'return',
  );
}

/** Reports `command ? return`, which is meant as bash's `command || return`. */
export function checkFallbackReturn(inference: Inference, arm: Computation): void {
  const last = arm.kind === 'call' && arm.callee.kind === 'thunk' ? getLastComputation(arm.callee.body) : arm;
  if (isBareReturn(last)) inference.report({ kind: 'early-return', span: last.span });
}

/** Reports a handler of `try` that does its work and then returns, to skip the code after the `try`. */
export function checkHandlerReturn(inference: Inference, handler: Value): void {
  if (handler.kind !== 'thunk' || handler.body.statements.length < 2) return;
  const last = getLastComputation(handler.body);
  if (isBareReturn(last)) inference.report({ kind: 'early-return', span: last.span });
}

/** Reports a `return` without a value, which has no effect on the statements that follow it. */
export function checkFollowedReturn(inference: Inference, statement: Computation): void {
  if (isBareReturn(statement)) inference.report({ kind: 'early-return', span: statement.span });
}

function isBareReturn(node: Computation | undefined): node is Return {
  return node?.kind === 'return' && getSourceText(node.span) === 'return';
}

interface RebindingContext {
  /** The statement list that contains the `let`. */
  readonly sequence: Sequence;
  readonly loopBody: Thunk | undefined;
  readonly isPlainBlock: boolean;
  readonly isRead: boolean;
  /** Whether the shadowed binding is read after the `let`. */
  readonly isOuterRead: boolean;
}

/** Reports the `let` of `binder` to `value` if it is meant as an assignment to the binding that it shadows. */
export function checkRebinding(
  inference: Inference,
  binder: Binder,
  value: Result,
  context: RebindingContext,
): void {
  const { sequence, loopBody, isPlainBlock, isRead, isOuterRead } = context;
  const { name, span } = binder;
  const outer = binder.shadowed!;
  const isBoundBefore = ({ span: { file, start } }: Sequence | Thunk): boolean =>
    outer.span.file !== file || outer.span.start < start;
  if (!isBoundBefore(sequence)) return;
  const text = getSourceText(value.span);
  const isUpdate = new RegExp(`\\$\\(?${name}(?![\\w-])`).test(text);
  const isAccumulator = (): boolean =>
    new RegExp(`^\\$\\[\\s*\\$${name}\\s*[-+]\\s*\\d+\\s*\\]$`).test(text) ||
    (isOuterRead && isEmptyValue(findDefinition(inference, { kind: 'variable', span, binder: outer })));
  const isAssignment = isRead
    ? isUpdate && loopBody !== undefined && isBoundBefore(loopBody) && isAccumulator()
    : isUpdate || (isOuterRead && !isPlainBlock);
  if (isAssignment) inference.report({ kind: 'let-as-assignment', span, outer });
}

/** Whether `node` is the usual initial value of an accumulator. */
function isEmptyValue(node: Value | Computation): boolean {
  if (node.kind === 'list') return node.items.length === 0;
  if (node.kind === 'map') return node.entries.length === 0;
  return node.kind === 'literal' && (node.value === 0n || node.value === 0 || node.value === '');
}
