import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { isDescendantPath } from '../link/paths.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { describeDiagnostic } from '../driver/diagnostic-record.ts';
import { printDiagnostics } from './report.ts';
import { STDOUT, writeText } from './terminal.ts';

/** The reporter of `ralc check` for each value of `--format`. */
export const FORMATS = {
  text: printDiagnostics,
  json: (diagnostics) =>
    writeText(STDOUT, `${JSON.stringify(diagnostics.map(describeDiagnostic), null, 2)}\n`),
  github: (diagnostics) => writeText(STDOUT, diagnostics.map(formatGitHubAnnotation).join('')),
} satisfies Record<string, (diagnostics: readonly Diagnostic[]) => void>;

/** Formats `diagnostic` as a GitHub Actions workflow command. */
function formatGitHubAnnotation(diagnostic: Diagnostic): string {
  const { severity, code, message, note, hint, file, line, column, endLine, endColumn } =
    describeDiagnostic(diagnostic);
  // GitHub accepts columns only for a single-line range.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({
    file: getRepositoryPath(file),
    line,
    endLine,
    ...columns,
    title: code,
  }).map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const text = [message, note && `note: ${note}`, hint && `hint: ${hint}`].filter(Boolean).join('\n');
  return `::${severity} ${properties.join(',')}::${text.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

/** GitHub resolves an annotation's path from `GITHUB_WORKSPACE`. A `path` outside it is returned unchanged. */
function getRepositoryPath(path: string): string {
  const root = process.env.GITHUB_WORKSPACE;
  const relativePath =
    root && trySystemCall(() => relative(realpathSync.native(root), realpathSync.native(path)));
  return relativePath && isDescendantPath(relativePath) ? relativePath : path;
}
