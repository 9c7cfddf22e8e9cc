/** Adds to an error what the origin of its type shows: that expression, or a builtin that ralc lacks. */
import { containsSpan } from '../../../runtime/base/site.ts';
import type { Diagnostic, Span } from '../../syntax/diagnostic.ts';
import type { Computation, Module, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition, findTypeOrigin } from '../infer/origins.ts';
import { listProgramNodes } from '../tree.ts';
import { explainLaterBuiltin } from './later-edition.ts';
import type { CheckError } from './type-error.ts';

type Expression = Value | Computation;

export class OriginLabeler {
  private readonly expressions: ReadonlyMap<string, Expression>;

  constructor(
    private readonly inference: Inference,
    entry: Module,
    errors: readonly CheckError[],
  ) {
    this.expressions = indexExpressions(entry, errors.flatMap(getTypedSpans));
  }

  addOrigin(error: CheckError, diagnostic: Diagnostic): Diagnostic {
    for (const span of getTypedSpans(error)) {
      const node = this.expressions.get(formatKey(span));
      const origin = node && findTypeOrigin(this.inference, node);
      const builtinExplanation = origin && explainLaterBuiltin(origin);
      if (builtinExplanation) return { ...diagnostic, ...builtinExplanation };
      if (
        !origin ||
        containsSpan(span, origin.span) ||
        isPatternError(error) ||
        origin.kind === 'variable' ||
        origin.kind === 'builtin'
      )
        continue;
      const isCommand =
        origin.kind === 'command' || (origin.kind === 'pipeline' && origin.stages.at(-1)!.kind === 'command');
      // The binding of a plain value is easy to find.
      if (origin === findDefinition(this.inference, node)) continue;
      const text = isCommand
        ? "the type comes from here: this command's payload is its output; to return that, add `| from-line`"
        : 'the type comes from here';
      return { ...diagnostic, related: [...(diagnostic.related ?? []), { span: origin.span, text }] };
    }
    return diagnostic;
  }
}

/** The value of a pattern is next to it, so it needs no label. */
function isPatternError(error: CheckError): boolean {
  return error.kind === 'mismatch' && ['list-pattern', 'map-pattern'].includes(error.reason.kind);
}

/** Returns the spans of the expressions whose types `error` is about. */
function getTypedSpans(error: CheckError): Span[] {
  switch (error.kind) {
    case 'mismatch': {
      const { reason, span } = error;
      return reason.kind === 'operand'
        ? [span, reason.other]
        : 'first' in reason
          ? [span, reason.first]
          : [span];
    }
    case 'mixed-arms':
      return error.byteRoutedArm ? [error.byteRoutedArm, error.span] : [error.span];
    case 'incomparable':
      return error.operands.map(({ value }) => value.span);
    case 'invalid-argument':
    case 'unit-as-text':
    case 'non-text':
    case 'non-numeric':
    case 'not-variant':
    case 'no-fields':
    case 'not-indexable':
      return [error.span];
    default:
      return [];
  }
}

function formatKey({ file, start, end }: Span): string {
  return `${start} ${end} ${file.path}`;
}

/**
 * Maps each of `spans` to the innermost node in `entry` and its modules that has it, or for a `let`'s pattern to
 * its value.
 */
function indexExpressions(entry: Module, spans: readonly Span[]): Map<string, Expression> {
  const expressions = new Map<string, Expression>();
  if (spans.length === 0) return expressions;
  const starts = new Set(spans.map(({ start }) => start));
  const nodes = listProgramNodes(entry);
  for (const node of nodes)
    if (starts.has(node.span.start)) expressions.set(formatKey(node.span), node as Expression);
  for (const node of nodes)
    if (node.kind === 'let' && starts.has(node.pattern.span.start))
      expressions.set(formatKey(node.pattern.span), node.value);
  return expressions;
}
