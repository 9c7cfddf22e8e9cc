/** The layout that statement lists and bracketed lists share. */
import type { Cursor, Trivia } from './cursor.ts';
import {
  concatDocs,
  group,
  hardline,
  ifBreak,
  indent,
  line,
  removeLines,
  softline,
  willBreak,
  type Doc,
} from './documents.ts';
import {
  AFTER_OPENER,
  BEFORE_CLOSER,
  BETWEEN_ITEMS,
  WITHOUT_ITEMS,
  hasLineBreak,
  printComments,
  printLineBreak,
} from './trivia.ts';

export interface Sequence {
  readonly items: readonly Doc[];
  /** The trivia before each item, and then the trivia after the last. */
  readonly trivia: readonly Trivia[];
}

/** Prints each item after a line break. `printSeparator` overrides the line break between two items. */
export function printLines(
  { items, trivia }: Sequence,
  printSeparator = (between: Trivia): Doc => printLineBreak(between, BETWEEN_ITEMS),
): Doc[] {
  if (items.length === 0) return printComments(trivia[0]!, WITHOUT_ITEMS);
  const parts = [printLineBreak(trivia[0]!, AFTER_OPENER), items[0]!];
  for (let index = 1; index < items.length; index++)
    parts.push(printSeparator(trivia[index]!), items[index]!);
  parts.push(printComments(trivia.at(-1)!, BEFORE_CLOSER));
  return parts;
}

export function joinDocs(items: readonly Doc[], separator: Doc): Doc {
  const parts: Doc[] = [];
  for (const item of items) {
    if (parts.length > 0) parts.push(separator);
    parts.push(item);
  }
  return concatDocs(parts);
}

export interface BracketStyle {
  /** Whether the brackets break when their line is too long. */
  readonly isBreakable: boolean;
  /** Whether items that share a line in a multi-line list stay together. */
  readonly keepsRows?: boolean;
}

const ITEM_SEPARATOR: Doc = [',', line];
const TRAILING_COMMA = ifBreak(',');

/** Prints `[item, item]`. With a line break between the brackets, each item gets a line and a comma. */
export function printBracketed<Item>(
  cursor: Cursor,
  nodes: readonly Item[],
  printItem: (node: Item) => Doc,
  { isBreakable, keepsRows = false }: BracketStyle,
): Doc {
  cursor.readToken('[');
  const trivia = [cursor.readTrivia()];
  const items = nodes.map((node) => {
    const item = printItem(node);
    const beforeComma = cursor.readTrivia();
    trivia.push(cursor.accept(',') ? joinCommaTrivia(beforeComma, cursor.readTrivia()) : beforeComma);
    return item;
  });
  cursor.readToken(']');
  const hasOwnLineBreak = trivia.some(hasLineBreak);
  const hasMultilineItem = !hasOwnLineBreak && items.some(isMultiline);
  if (hasOwnLineBreak || (hasMultilineItem && items.length > 1)) {
    if (items.length === 0 && !trivia[0]!.includes('#')) return '[]';
    const hasRows = keepsRows && trivia.slice(1, -1).some(hasLineBreak);
    const sequence = { items: items.map((item) => concatDocs([item, ','])), trivia };
    return ['[', indent(printLines(sequence, hasRows ? printRowSeparator : undefined)), hardline, ']'];
  }
  if (hasMultilineItem || items.length === 0) return concatDocs(['[', ...items, ']']);
  if (!isBreakable) return concatDocs(['[', joinDocs(items.map(flattenDoc), ', '), ']']);
  return group(['[', indent([softline, joinDocs(items, ITEM_SEPARATOR), TRAILING_COMMA]), softline, ']']);
}

export function isMultiline(doc: Doc): boolean {
  return typeof doc !== 'string' && willBreak(doc);
}

/** Removes the optional line breaks of `doc`. */
export function flattenDoc(doc: Doc): Doc {
  return typeof doc === 'string' ? doc : removeLines(doc);
}

function printRowSeparator(trivia: Trivia): Doc {
  return hasLineBreak(trivia) ? printLineBreak(trivia, BETWEEN_ITEMS) : group(line);
}

/**
 * Joins the trivia around a comma. If the comma starts a line, a `##` comment next to it documents no field,
 * so a blank line keeps it apart from the next one.
 */
function joinCommaTrivia(before: Trivia, after: Trivia): Trivia {
  const lineEnd = before.indexOf('\n');
  if (lineEnd < 0) return after;
  const [first = '', ...rest] = after.split('\n');
  if (!before.includes('##', lineEnd) && !first.includes('##')) return before + after;
  return [before + first, ...(first.includes('#') ? [''] : []), ...(rest.length > 0 ? rest : [''])].join(
    '\n',
  );
}
