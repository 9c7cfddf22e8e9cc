import { renderReport } from '../../runtime/base/report.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { STDERR, isColorEnabled, writeText } from './terminal.ts';

export function renderDiagnostics(diagnostics: readonly Diagnostic[], color: boolean): string {
  return diagnostics.map((diagnostic) => renderReport(diagnostic, color)).join('\n');
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  writeText(STDERR, renderDiagnostics(diagnostics, isColorEnabled()));
}
