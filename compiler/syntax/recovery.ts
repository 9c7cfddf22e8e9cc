/** Recovery from a syntax error at a statement boundary. */
import type { Diagnostic } from './diagnostic.ts';
import type { Statement } from './ast.ts';
import { ParseError } from './errors.ts';
import { matchForeignStatement } from './foreign-syntax.ts';
import { MAX_SYNTAX_ERRORS } from './limits.ts';
import type { Scanner } from './scanner.ts';

/**
 * Records the error of the statement at `start`, skips it, and returns a placeholder. Rethrows if the
 * statement is in a block and does not start its line, so that the enclosing statement recovers instead.
 */
export function recoverStatement(scanner: Scanner, start: number, thrown: unknown): Statement {
  if (!(thrown instanceof ParseError)) throw thrown;
  const diagnostic = refineDiagnostic(scanner, start, thrown.diagnostic);
  const linePrefix = scanner.text.slice(scanner.text.lastIndexOf('\n', start) + 1, start);
  if (!scanner.isRecoveryEnabled || (scanner.nesting.outer && linePrefix.trim() !== ''))
    throw new ParseError(diagnostic);
  scanner.errors.push(diagnostic);

  // An invalid `let` still binds its name, so that its uses cause no cascading errors.
  const binding = scanner.match(/(let +)([A-Za-z_][\w-]*)/y);
  const indentation = linePrefix.length - linePrefix.trimStart().length;
  scanner.offset =
    scanner.errors.length < MAX_SYNTAX_ERRORS
      ? findStatementEnd(scanner, start, indentation)
      : scanner.text.length;
  const value = { kind: 'invalid', span: scanner.createSpan(start) } as const;
  if (!binding) return value;
  const span = scanner.createSpan(start + binding[1]!.length, start + binding[0].length);
  return {
    kind: 'let',
    span: value.span,
    pattern: { kind: 'name', span, name: binding[2]! },
    annotation: undefined,
    value,
    doc: undefined,
  };
}

/**
 * Replaces `diagnostic` with a statement-level one if the statement at `start` matches a foreign
 * syntax rule.
 */
function refineDiagnostic(scanner: Scanner, start: number, diagnostic: Diagnostic): Diagnostic {
  scanner.offset = start;
  const onFirstLine = diagnostic.code === 'P0001' && diagnostic.span.start <= scanner.findLineEnd(start);
  return (onFirstLine && matchForeignStatement(scanner)) || diagnostic;
}

/**
 * Finds the end offset of an invalid statement from `indentation`, since its delimiters may be
 * unbalanced.
 */
function findStatementEnd(scanner: Scanner, start: number, indentation: number): number {
  const lineStart = /([ \t]*)(?:(\n|#)|([}\]|?]|els(?:e|if)\b))?/y;
  let end = scanner.findLineEnd(start);
  for (; end < scanner.text.length; end = scanner.findLineEnd(end + 1)) {
    lineStart.lastIndex = end + 1;
    const [, indent, blank, continuation] = lineStart.exec(scanner.text)!;
    const isContinued = scanner.text[end - 1] === '\\';
    if (!blank && !isContinued && indent!.length < indentation + (continuation ? 0 : 1)) break;
  }
  return end;
}
