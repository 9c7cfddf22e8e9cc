/** The formatter. `docs/formatting.md` describes its style. */
import { createSourceFile } from '../../runtime/base/site.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { parseFile } from '../syntax/parse.ts';
import { Cursor } from './cursor.ts';
import { renderDocuments } from './documents.ts';
import { hasSameStatements } from './same-tree.ts';
import { printFile } from './statements.ts';

export interface FormatResult {
  /** The formatted text, or undefined if there is a syntax error. */
  readonly output: string | undefined;
  /** The syntax errors. */
  readonly diagnostics: readonly Diagnostic[];
}

const BYTE_ORDER_MARK = '\uFEFF';

/**
 * Formats the ral program `source`, which the diagnostics call `path`. The output keeps a byte-order mark, and
 * has the line ending of the first line. Throws rather than return a different program.
 */
export function formatSource(path: string, source: string): FormatResult {
  const file = createSourceFile(path, source);
  const { statements, diagnostics } = parseFile(file);
  if (diagnostics.length > 0) return { output: undefined, diagnostics };
  const text = renderDocuments(printFile(new Cursor(file), statements)).slice('\n'.length);
  if (text !== file.text && !hasSameStatements({ path, text }, statements))
    throw new Error(`formatting would change the meaning of '${path}'`);
  const prefix = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const hasCrlf = source[source.indexOf('\n') - 1] === '\r';
  return { output: prefix + (hasCrlf ? text.replaceAll('\n', '\r\n') : text), diagnostics };
}
