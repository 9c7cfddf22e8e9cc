import { basename } from 'node:path';
import * as Protocol from 'vscode-languageserver';
import type { Module } from '../check/core.ts';
import { isError, type Diagnostic, type SourceFile, type Span } from '../syntax/diagnostic.ts';
import { toLocation, toOffset, toRange } from './positions.ts';
import { listNodes } from '../check/tree.ts';
import type { Analysis } from './workspace.ts';

/**
 * Returns the diagnostics of the document. An error in a module is reported at the path argument of
 * its load.
 */
export function getDiagnostics(analysis: Analysis): Protocol.Diagnostic[] {
  const { file, checked } = analysis;
  const localDiagnostics = checked.diagnostics.filter(({ span }) => span.file === file);
  const moduleErrors = checked.diagnostics.filter(
    (diagnostic) => diagnostic.span.file !== file && isError(diagnostic),
  );
  const loadSpans = moduleErrors.length > 0 ? findLoadSpans(checked.program.entry) : undefined;
  const relocatedErrors = moduleErrors.map((diagnostic): Diagnostic => {
    const { span, message, related = [] } = diagnostic;
    return {
      ...diagnostic,
      span: loadSpans?.get(span.file) ?? { file, start: 0, end: 0 },
      message: `in ${basename(span.file.path)}: ${message}`,
      related: [{ span, text: message }, ...related],
    };
  });
  return [...localDiagnostics, ...relocatedErrors].map((diagnostic) =>
    toProtocolDiagnostic(analysis, diagnostic),
  );
}

export function getQuickFixes(
  analysis: Analysis,
  { textDocument: { uri }, range }: Protocol.CodeActionParams,
): Protocol.CodeAction[] {
  const { file, checked } = analysis;
  const [start, end] = [toOffset(file, range.start), toOffset(file, range.end)];
  return checked.diagnostics.flatMap((diagnostic) => {
    const { span, fix } = diagnostic;
    if (fix?.span.file !== file || span.end < start || span.start > end) return [];
    return {
      title: fix.title,
      kind: Protocol.CodeActionKind.QuickFix,
      diagnostics: [toProtocolDiagnostic(analysis, diagnostic)],
      isPreferred: true,
      edit: { changes: { [uri]: [{ range: toRange(fix.span), newText: fix.replacement }] } },
    };
  });
}

function toProtocolDiagnostic(analysis: Analysis, diagnostic: Diagnostic): Protocol.Diagnostic {
  const { span, code, message, label, note, hint, related } = diagnostic;
  return {
    range: toRange(span),
    severity: isError(diagnostic) ? Protocol.DiagnosticSeverity.Error : Protocol.DiagnosticSeverity.Warning,
    code,
    source: 'ralc',
    message: [message, label, note && `note: ${note}`, hint && `hint: ${hint}`].filter(Boolean).join('\n'),
    relatedInformation: related?.map(({ span, text }) => ({
      location: toLocation(analysis, span),
      message: text ?? '',
    })),
  };
}

/** Maps each linked file to the span of the path argument in `entry` that first loads it, directly or not. */
function findLoadSpans(entry: Module): Map<SourceFile, Span> {
  const loadSpans = new Map<SourceFile, Span>();
  const visitModule = (module: Module, entrySpan: Span | undefined): void => {
    for (const node of listNodes(module.body)) {
      if (node.kind !== 'load' || !node.module || loadSpans.has(node.module.file)) continue;
      loadSpans.set(node.module.file, entrySpan ?? node.path.span);
      visitModule(node.module, entrySpan ?? node.path.span);
    }
  };
  visitModule(entry, undefined);
  return loadSpans;
}
