import type { Atom, Pattern, PatternField } from '../syntax/ast.ts';
import { printKey, printNextAtom } from './atoms.ts';
import type { Cursor } from './cursor.ts';
import { concatDocs, type Doc } from './documents.ts';
import { printBracketed, type BracketStyle } from './sequences.ts';
import { printAfterTrivia, printToken } from './trivia.ts';

/** A long line breaks in its value, never in the pattern or the type before it. */
export const DECLARATION_STYLE: BracketStyle = { isBreakable: false };

export function printPattern(cursor: Cursor, pattern: Pattern): Doc {
  switch (pattern.kind) {
    case 'name':
    case 'wildcard':
      return cursor.readUntil(pattern.span.end);
    case 'list': {
      const { items, rest } = pattern;
      const printItem = (item: Pattern): Doc =>
        item === rest ? printRest(cursor, rest.span.end) : printPattern(cursor, item);
      return printBracketed(cursor, rest ? [...items, rest] : items, printItem, DECLARATION_STYLE);
    }
    case 'map': {
      const printItem = ({ pattern: value, fallback }: PatternField): Doc =>
        printField(cursor, () => printPattern(cursor, value), fallback);
      return printBracketed(cursor, pattern.fields, printItem, DECLARATION_STYLE);
    }
  }
}

/** Prints `...name`, which ends at the offset `end`. */
export function printRest(cursor: Cursor, end: number): Doc {
  return concatDocs([cursor.readToken('...'), printAfterTrivia(cursor, '', () => cursor.readUntil(end))]);
}

/** Prints `key: value = fallback`, a field of a pattern or of a record type. */
export function printField(cursor: Cursor, printValue: () => Doc, fallback: Atom | undefined): Doc {
  const parts = [printKey(cursor), printToken(cursor, '', ':'), printAfterTrivia(cursor, ' ', printValue)];
  if (fallback) parts.push(printToken(cursor, ' ', '='), printNextAtom(cursor, fallback));
  return concatDocs(parts);
}
