import type { Block, Let, Statement } from '../syntax/ast.ts';
import { printComputation } from './computations.ts';
import type { Cursor, Trivia } from './cursor.ts';
import {
  concatDocs,
  group,
  hardline,
  ifBreak,
  indent,
  line,
  printVerbatim,
  softline,
  type Doc,
} from './documents.ts';
import { printPattern } from './patterns.ts';
import { isMultiline, joinDocs, printLines, type Sequence } from './sequences.ts';
import {
  AFTER_OPENER,
  BEFORE_CLOSER,
  BETWEEN_ITEMS,
  WITHOUT_ITEMS,
  hasLineBreak,
  printAfterTrivia,
  printLineBreak,
  printToken,
} from './trivia.ts';
import { printType } from './types.ts';

const STATEMENT_SEPARATOR: Doc = [ifBreak('', ';'), line];

/**
 * Prints the statements of a file as documents that each end in a line break, so that each can be rendered and
 * freed before the next is built. The first line follows a line break too.
 */
export function* printFile(cursor: Cursor, statements: readonly Statement[]): Generator<Doc> {
  // No code precedes a comment on the first line, so it is not a trailing comment.
  yield printLineBreak(`\n${readSeparators(cursor)}`, statements.length > 0 ? AFTER_OPENER : WITHOUT_ITEMS);
  for (const statement of statements) {
    const item = printStatement(cursor, statement);
    const blankLines = statement === statements.at(-1) ? BEFORE_CLOSER : BETWEEN_ITEMS;
    yield [item, printLineBreak(readSeparators(cursor), blankLines)];
  }
}

function readStatements(cursor: Cursor, statements: readonly Statement[]): Sequence {
  const trivia = [readSeparators(cursor)];
  const items = statements.map((statement) => {
    const item = printStatement(cursor, statement);
    trivia.push(readSeparators(cursor));
    return item;
  });
  return { items, trivia };
}

function readSeparators(cursor: Cursor): Trivia {
  let trivia = cursor.readTrivia();
  while (cursor.accept(';')) trivia += cursor.readTrivia();
  return trivia;
}

/** A statement with a space-sensitive word is printed as it is written, with a `;` if that word is last. */
function printStatement(cursor: Cursor, statement: Statement): Doc {
  const { start, end } = statement.span;
  const outerWordEnd = cursor.spaceSensitiveWordEnd;
  const doc = statement.kind === 'let' ? printLet(cursor, statement) : printComputation(cursor, statement);
  const wordEnd = cursor.spaceSensitiveWordEnd;
  if (wordEnd === outerWordEnd) return doc;
  cursor.spaceSensitiveWordEnd = outerWordEnd;
  return printVerbatim(cursor.text.slice(start, end) + (wordEnd === end ? ';' : ''));
}

function printLet(cursor: Cursor, { pattern, annotation, value }: Let): Doc {
  const parts = [cursor.readToken('let'), printAfterTrivia(cursor, ' ', () => printPattern(cursor, pattern))];
  if (annotation) {
    parts.push(
      printToken(cursor, '', ':'),
      printAfterTrivia(cursor, ' ', () => printType(cursor, annotation.type)),
    );
  }
  parts.push(printToken(cursor, ' ', '='));
  const trivia = cursor.readTrivia();
  const valueDoc = printComputation(cursor, value);
  if (hasLineBreak(trivia)) parts.push(indent([printLineBreak(trivia), valueDoc]));
  else parts.push(' ', valueDoc);
  return concatDocs(parts);
}

/**
 * A `value` block breaks by itself, and a `branch` together with the other branches of its `if`. A `forced`
 * block follows `!`, and has no padding around a single statement.
 */
export type BlockRole = 'value' | 'branch' | 'forced';

export function printBlock(cursor: Cursor, block: Block, role: BlockRole): Doc {
  const { parameters, statements } = block;
  const opener = concatDocs([cursor.readToken('{'), printParameters(cursor, block)]);
  const sequence = readStatements(cursor, statements);
  const { items, trivia } = sequence;
  cursor.readToken('}');
  if (items.length === 0 && !trivia[0]!.includes('#'))
    return concatDocs([opener, parameters.length > 0 ? ' }' : '}']);
  if (trivia.some(hasLineBreak)) return [opener, indent(printLines(sequence)), hardline, '}'];
  const isPadded = role !== 'forced' || parameters.length > 0 || items.length > 1;
  if (items.length === 1 && staysOnBraceLines(statements[0]!, items[0]!, role)) {
    const padding = isPadded ? ' ' : '';
    return concatDocs([opener, padding, items[0]!, padding, '}']);
  }
  const padding = isPadded ? line : softline;
  const doc = [opener, indent([padding, joinDocs(items, STATEMENT_SEPARATOR)]), padding, '}'];
  return role === 'branch' ? doc : group(doc);
}

function printParameters(cursor: Cursor, { parameters }: Block): Doc {
  if (parameters.length === 0) return '';
  return concatDocs([
    printToken(cursor, ' ', '|'),
    ...parameters.map((parameter, index) =>
      printAfterTrivia(cursor, index === 0 ? '' : ' ', () => printPattern(cursor, parameter)),
    ),
    printToken(cursor, '', '|'),
  ]);
}

/** Whether a block's only `statement` stays next to the braces, as in `!{case $x [` and `{ |x| [`. */
function staysOnBraceLines(statement: Statement, doc: Doc, role: BlockRole): boolean {
  if (role === 'forced') return ['command', 'case', 'scope', 'return'].includes(statement.kind);
  if (role === 'branch' || statement.kind !== 'command' || statement.args.length > 0) return false;
  return (statement.head.kind === 'list' || statement.head.kind === 'map') && isMultiline(doc);
}
