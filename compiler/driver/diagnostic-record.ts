import { getPosition } from '../../runtime/base/site.ts';
import type { Diagnostic, Span } from '../syntax/diagnostic.ts';

/** Lines and columns are 1-based, and columns count characters. The end position is exclusive. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A diagnostic as plain data: an element of `ralc check --format json`. */
export interface DiagnosticRecord extends Location {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly label: string | null;
  readonly note: string | null;
  readonly hint: string | null;
  readonly related: readonly (Location & { readonly label: string | null })[];
  readonly fix: (Location & { readonly title: string; readonly replacement: string }) | null;
}

export function describeDiagnostic(diagnostic: Diagnostic): DiagnosticRecord {
  const {
    severity,
    code,
    message,
    span,
    label = null,
    note = null,
    hint = null,
    related = [],
    fix,
  } = diagnostic;
  return {
    severity,
    code,
    message,
    ...getLocation(span),
    label,
    note,
    hint,
    related: related.map(({ span, text = null }) => ({ ...getLocation(span), label: text })),
    fix: fix ? { ...getLocation(fix.span), title: fix.title, replacement: fix.replacement } : null,
  };
}

function getLocation({ file, start, end }: Span): Location {
  const { line: endLine, column: endColumn } = getPosition(file, end);
  return { file: file.path, ...getPosition(file, start), endLine, endColumn };
}
