import type { Report } from '../../runtime/base/report.ts';
import type { Span } from '../../runtime/base/site.ts';

export type { SourceFile, Span } from '../../runtime/base/site.ts';

/** A text edit that an editor can apply as a quick fix. */
export interface Fix {
  readonly title: string;
  readonly span: Span;
  readonly replacement: string;
}

export interface Diagnostic extends Report {
  readonly span: Span;
  readonly fix?: Fix | undefined;
}

export function getSourceText({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

export function createReplacementFix(span: Span, replacement: string): Fix {
  return { title: `Write ${replacement}`, span, replacement };
}

/** Removes duplicates from `diagnostics`. They arise because a file that is loaded twice is checked twice. */
export function deduplicateDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const getKey = ({ span, message }: Diagnostic): string => `${span.start} ${span.file.path} ${message}`;
  return [...new Map(diagnostics.map((diagnostic) => [getKey(diagnostic), diagnostic])).values()];
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === 'error';
}
