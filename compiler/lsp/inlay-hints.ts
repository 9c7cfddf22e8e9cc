import { InlayHintKind, type InlayHint, type InlayHintParams } from 'vscode-languageserver';
import type { Binder } from '../check/core.ts';
import { getTypeView, showType, type TypeCheckResult } from '../check/index.ts';
import { listNodes, type Node } from '../check/tree.ts';
import { toOffset, toPosition } from './positions.ts';
import { getDeclaredBinders } from './visible-binders.ts';
import type { Analysis } from './workspace.ts';

const MAX_TYPE_LENGTH = 60;

const CAPTURE_HINT = {
  label: 'stdout of',
  tooltip: 'The output of this command is captured as a String, without its final newline.',
  paddingRight: true,
};

/** Returns the hints in `range`: the inferred type after a name that `let` binds, and a mark before a capture. */
export function getInlayHints({ file, checked }: Analysis, { range }: InlayHintParams): InlayHint[] {
  const [start, end] = [toOffset(file, range.start), toOffset(file, range.end)];
  const hints: (readonly [offset: number, hint: Omit<InlayHint, 'position'>])[] = [];
  const isInRange = (offset: number): boolean => start <= offset && offset <= end;
  for (const node of listNodes(checked.program.entry.body)) {
    if (node.kind === 'result' && checked.annotations.captured.has(node) && isInRange(node.span.start))
      hints.push([node.span.start, CAPTURE_HINT]);
    for (const binder of listInferredBinders(node)) {
      if (isInRange(binder.span.end) && hasInformativeType(checked, binder))
        hints.push([binder.span.end, createTypeHint(showType(checked.getBinderType(binder)))]);
    }
  }
  return hints
    .sort(([a], [b]) => a - b)
    .map(([offset, hint]) => ({ position: toPosition(file, offset), ...hint }));
}

/** Returns the binders of a `let` whose types neither an annotation nor a literal shows. */
function listInferredBinders(node: Node): Binder[] {
  if (node.kind === 'definition') return node.thunk.annotation ? [] : [node.binder];
  if (node.kind !== 'let' || node.annotation) return [];
  const { computation } = node.value;
  const isLiteral =
    computation.kind === 'return' && ['literal', 'interpolation'].includes(computation.value.kind);
  return isLiteral ? [] : getDeclaredBinders(node.pattern);
}

function hasInformativeType(checked: TypeCheckResult, binder: Binder): boolean {
  return !checked.getBoundModule(binder) && getTypeView(checked.getBinderType(binder)).kind !== 'Variable';
}

function createTypeHint(type: string): Omit<InlayHint, 'position'> {
  return type.length > MAX_TYPE_LENGTH
    ? { kind: InlayHintKind.Type, label: `: ${type.slice(0, MAX_TYPE_LENGTH - 1)}…`, tooltip: type }
    : { kind: InlayHintKind.Type, label: `: ${type}` };
}
