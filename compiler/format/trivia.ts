/** Prints the text between tokens. Every function here prints all the comments of its `trivia`. */
import type { Cursor, Trivia } from './cursor.ts';
import { concatDocs, hardline, indent, printTrailingComment, type Doc } from './documents.ts';

/** Whether `trivia` has a line break or a comment, which ends its line too. */
export function hasLineBreak(trivia: Trivia): boolean {
  return trivia.includes('\n') || trivia.includes('#');
}

function trimLine(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ' || text[end - 1] === '\t') end--;
  return text.slice(0, end).trimStart();
}

function getComment(triviaLine: string): string {
  const start = triviaLine.indexOf('#');
  return start < 0 ? '' : trimLine(triviaLine.slice(start));
}

/** Where a blank line is kept: before the first comment line, and before the token that follows the trivia. */
interface BlankLines {
  readonly leading: boolean;
  readonly trailing: boolean;
}

export const BETWEEN_ITEMS: BlankLines = { leading: true, trailing: true };
export const AFTER_OPENER: BlankLines = { leading: false, trailing: true };
export const BEFORE_CLOSER: BlankLines = { leading: true, trailing: false };
export const WITHOUT_ITEMS: BlankLines = { leading: false, trailing: false };

/**
 * Prints the comments of `trivia`, and the blank lines that `blankLines` allows, without the final line
 * break. Consecutive blank lines become one. Without `blankLines`, all are removed.
 */
export function printComments(trivia: Trivia, blankLines?: BlankLines): Doc[] {
  const lines = trivia.split('\n');
  const trailingComment = getComment(lines[0]!);
  const parts: Doc[] = trailingComment ? [printTrailingComment(trailingComment)] : [];
  let allowsBlankLine = blankLines?.leading ?? false;
  let hasBlankLine = false;
  for (let index = 1; index < lines.length; index++) {
    const comment = getComment(lines[index]!);
    if (comment) {
      if (hasBlankLine && allowsBlankLine) parts.push(hardline);
      parts.push(hardline, comment);
      allowsBlankLine = blankLines !== undefined;
      hasBlankLine = false;
    } else if (index < lines.length - 1) {
      hasBlankLine = true;
    }
  }
  if (hasBlankLine && allowsBlankLine && blankLines?.trailing) parts.push(hardline);
  return parts;
}

/** Prints `trivia` as a line break, at a position where the grammar allows one. */
export function printLineBreak(trivia: Trivia, blankLines?: BlankLines): Doc {
  if (!trivia.includes('#') && trivia.indexOf('\n') === trivia.lastIndexOf('\n')) return hardline;
  const parts = printComments(trivia, blankLines);
  return parts.length === 0 ? hardline : [parts, hardline];
}

/** Prints `trivia` as `separator`, unless it has comments or line continuations, whose lines are kept. */
export function printInlineTrivia(trivia: Trivia, separator: string): Doc {
  if (!trivia.includes('#') && !trivia.includes('\\')) return separator;
  const [first = '', ...rest] = trivia.split('\n').map(trimLine);
  const ending = first.startsWith('#') ? printTrailingComment(first) : first && ` ${first}`;
  return [ending, rest.filter(Boolean).map((text) => [hardline, text]), hardline];
}

/** Prints the trivia at `cursor` as `separator`, and then the next form, indented if it starts a line. */
export function printAfterTrivia(cursor: Cursor, separator: string, printNext: () => Doc): Doc {
  const trivia = printInlineTrivia(cursor.readTrivia(), separator);
  const next = printNext();
  if (typeof trivia !== 'string') return indent([trivia, next]);
  return typeof next === 'string' ? trivia + next : [trivia, next];
}

/** Prints the trivia at `cursor` as `separator`, and then `token`. */
export function printToken(cursor: Cursor, separator: string, token: string): Doc {
  return printAfterTrivia(cursor, separator, () => cursor.readToken(token));
}

/** Consumes the infix `operator`, and returns the trivia on both sides of it. */
export function readOperatorTrivia(cursor: Cursor, operator: string): Trivia {
  const before = cursor.readTrivia();
  cursor.readToken(operator);
  return before + cursor.readTrivia();
}

/** Prints `operator` and its right operand. A line break on either side is kept, before the operator. */
export function printInfix(cursor: Cursor, operator: string, printOperand: () => Doc): Doc {
  const trivia = readOperatorTrivia(cursor, operator);
  const operation = concatDocs([operator, ' ', printOperand()]);
  return hasLineBreak(trivia) ? indent([printLineBreak(trivia), operation]) : concatDocs([' ', operation]);
}

/** Prints a body between delimiters, which get their own lines only if one is next to a line break. */
export function printEnclosed(cursor: Cursor, opener: string, closer: string, printBody: () => Doc): Doc {
  cursor.readToken(opener);
  const leading = cursor.readTrivia();
  const body = printBody();
  const trailing = cursor.readTrivia();
  cursor.readToken(closer);
  if (!hasLineBreak(leading) && !hasLineBreak(trailing)) return concatDocs([opener, body, closer]);
  return [opener, indent([printLineBreak(leading), body, printComments(trailing)]), hardline, closer];
}
