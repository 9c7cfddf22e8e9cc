import type * as Types from '../syntax/type-ast.ts';
import type { Cursor } from './cursor.ts';
import { concatDocs, printVerbatim, type Doc } from './documents.ts';
import { DECLARATION_STYLE, printField, printRest } from './patterns.ts';
import { printBracketed } from './sequences.ts';
import { printAfterTrivia, printEnclosed, printInfix, printToken } from './trivia.ts';

export function printType(cursor: Cursor, type: Types.ThunkType['result']): Doc {
  switch (type.kind) {
    case 'named':
    case 'variable':
    case 'bytes':
      return cursor.readUntil(type.span.end);
    case 'applied':
      return type.name === 'List'
        ? printEnclosed(cursor, '[', ']', () => printType(cursor, type.element))
        : concatDocs([cursor.readToken(type.name), printNextType(cursor, type.element)]);
    case 'union':
      return printSeparated(cursor, '|', type.members, ({ span }) =>
        printVerbatim(cursor.readUntil(span.end)),
      );
    case 'record':
      return printRecord(cursor, type);
    case 'variant':
      return printEnclosed(cursor, '<', '>', () => printCases(cursor, type));
    case 'thunk':
      return printEnclosed(cursor, '{', '}', () => printSignature(cursor, type));
    case 'group':
      return printEnclosed(cursor, '(', ')', () => printType(cursor, type.body));
    case 'recursive':
      return printEnclosed(cursor, '(', ')', () =>
        concatDocs([
          printType(cursor, type.body),
          printToken(cursor, ' ', 'as'),
          printNextType(cursor, type.variable),
        ]),
      );
  }
}

function printNextType(cursor: Cursor, type: Types.TypeNode, separator = ' '): Doc {
  return printAfterTrivia(cursor, separator, () => printType(cursor, type));
}

function printSeparated<Item>(
  cursor: Cursor,
  operator: string,
  items: readonly Item[],
  printItem: (item: Item) => Doc,
): Doc {
  return concatDocs(
    items.map((item, index) =>
      index === 0 ? printItem(item) : printInfix(cursor, operator, () => printItem(item)),
    ),
  );
}

function printRecord(cursor: Cursor, { fields, rest }: Types.RecordType): Doc {
  if (fields.length === 0 && !rest) return printEnclosed(cursor, '[', ']', () => cursor.readToken(':'));
  const printItem = (item: Types.TypeField | Types.TypeVariable): Doc =>
    item.kind === 'field'
      ? printField(cursor, () => printType(cursor, item.type), item.fallback)
      : printRest(cursor, item.span.end);
  return printBracketed(cursor, rest ? [...fields, rest] : fields, printItem, DECLARATION_STYLE);
}

function printCases(cursor: Cursor, { cases, rest }: Types.VariantType): Doc {
  return printSeparated(cursor, '|', rest ? [...cases, rest] : cases, (item) =>
    item.kind === 'case'
      ? concatDocs([
          cursor.readToken(`\`${item.tag}`),
          item.payload ? printNextType(cursor, item.payload) : '',
        ])
      : printRest(cursor, item.span.end),
  );
}

function printSignature(cursor: Cursor, { parameters, result, route }: Types.ThunkType): Doc {
  const types = printSeparated(cursor, '->', [...parameters, result], (type) => printType(cursor, type));
  return route ? concatDocs([types, printToken(cursor, ' ', '@'), printNextType(cursor, route, '')]) : types;
}
