import type * as Ast from '../syntax/ast.ts';
import { parseRawString, parseDoubleQuoted } from '../syntax/strings.ts';
import type { Cursor } from './cursor.ts';
import { concatDocs, printVerbatim, type Doc } from './documents.ts';
import { printBracketed } from './sequences.ts';
import { printBlock } from './statements.ts';
import { printAfterTrivia, printEnclosed, printInfix, printToken } from './trivia.ts';

const SCALAR_KINDS: ReadonlySet<string> = new Set(['word', 'tilde', 'literal', 'interpolation', 'variable']);
const NUMERAL_START = /^[\d.]/;

export function printAtom(cursor: Cursor, node: Ast.Atom | Ast.Spread): Doc {
  switch (node.kind) {
    case 'word':
    case 'tilde':
      // Before whitespace, a final colon is punctuation, and a lone backslash may continue the line.
      if (node.text === '\\' || node.text.endsWith(':')) cursor.spaceSensitiveWordEnd = node.span.end;
      return cursor.readToken(node.text);
    case 'variable':
      return cursor.readUntil(node.span.end);
    case 'literal':
    case 'interpolation':
      return printVerbatim(cursor.readUntil(node.span.end));
    case 'spread':
      return concatDocs([cursor.readToken('...'), printNextAtom(cursor, node.value, '')]);
    case 'force':
      return printForce(cursor, node);
    case 'index':
      return concatDocs([
        printAtom(cursor, node.target),
        printEnclosed(cursor, '[', ']', () => printAtom(cursor, node.key)),
      ]);
    case 'tag':
      return concatDocs([
        cursor.readToken(`\`${node.tag}`),
        node.payload ? printNextAtom(cursor, node.payload) : '',
      ]);
    case 'block':
      return printBlock(cursor, node, 'value');
    case 'list':
      return printList(cursor, node);
    case 'map':
      return printMap(cursor, node);
    case 'expression':
      return printEnclosed(cursor, '$[', ']', () => printOperand(cursor, node.body));
    case 'unary':
      return printUnary(cursor, node);
    case 'binary':
      return concatDocs([
        printOperand(cursor, node.left),
        printInfix(cursor, node.operator, () => printOperand(cursor, node.right)),
      ]);
  }
}

/** Prints the trivia at `cursor` as `separator`, and then `node`. */
export function printNextAtom(cursor: Cursor, node: Ast.Atom, separator = ' '): Doc {
  return printAfterTrivia(cursor, separator, () => printAtom(cursor, node));
}

function printForce(cursor: Cursor, { operand }: Ast.Force): Doc {
  // `! =` must not become the word `!=`.
  const separator = operand.kind === 'word' && operand.text.startsWith('=') ? ' ' : '';
  return concatDocs([
    cursor.readToken('!'),
    printAfterTrivia(cursor, separator, () =>
      operand.kind === 'block' ? printBlock(cursor, operand, 'forced') : printAtom(cursor, operand),
    ),
  ]);
}

function printList(cursor: Cursor, { items }: Ast.List): Doc {
  const hasOnlyScalars = items.every((item) => SCALAR_KINDS.has(item.kind));
  return printBracketed(cursor, items, (item) => printAtom(cursor, item), {
    isBreakable: !hasOnlyScalars || items.length > 1,
    keepsRows: hasOnlyScalars,
  });
}

function printMap(cursor: Cursor, { entries, span }: Ast.MapLiteral): Doc {
  if (entries.length === 0) {
    // The grammar allows only whitespace around this colon.
    cursor.readUntil(span.end);
    return '[:]';
  }
  const printEntry = (entry: Ast.MapEntry | Ast.Spread): Doc => {
    if (entry.kind === 'spread') return printAtom(cursor, entry);
    const key = typeof entry.key === 'string' ? printKey(cursor) : printAtom(cursor, entry.key);
    return concatDocs([key, printToken(cursor, '', ':'), printNextAtom(cursor, entry.value)]);
  };
  return printBracketed(cursor, entries, printEntry, { isBreakable: true });
}

/** Prints the name, tag or quoted string at `cursor`. The tree has its value, but not its spelling. */
export function printKey(cursor: Cursor): Doc {
  const start = cursor.offset;
  cursor.accept('`');
  if (cursor.readName() === '') (cursor.peek() === '"' ? parseDoubleQuoted : parseRawString)(cursor);
  return printVerbatim(cursor.text.slice(start, cursor.offset));
}

/** Prints an operand inside `$[…]` with its parentheses, which lie outside its span. */
function printOperand(cursor: Cursor, node: Ast.Atom): Doc {
  if (cursor.offset === node.span.start) return printAtom(cursor, node);
  return printEnclosed(cursor, '(', ')', () => printOperand(cursor, node));
}

function printUnary(cursor: Cursor, { operator, operand }: Ast.Unary): Doc {
  cursor.readToken(operator);
  const start = cursor.offset;
  cursor.readTrivia();
  // `- 1` negates a literal, and `-1` is one.
  const separator = operator === 'not' || NUMERAL_START.test(cursor.peek()) ? ' ' : '';
  cursor.offset = start;
  return concatDocs([operator, printAfterTrivia(cursor, separator, () => printOperand(cursor, operand))]);
}
