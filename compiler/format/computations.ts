import type * as Ast from '../syntax/ast.ts';
import { printAtom, printNextAtom } from './atoms.ts';
import type { Cursor, Trivia } from './cursor.ts';
import { concatDocs, group, indent, line, type Doc } from './documents.ts';
import { flattenDoc, isMultiline, joinDocs, printBracketed } from './sequences.ts';
import { printBlock } from './statements.ts';
import {
  hasLineBreak,
  printAfterTrivia,
  printInlineTrivia,
  printLineBreak,
  printToken,
  readOperatorTrivia,
} from './trivia.ts';

type CommandPart = Ast.Atom | Ast.Spread | Ast.Redirect;

export function printComputation(cursor: Cursor, node: Ast.Computation): Doc {
  switch (node.kind) {
    case 'command':
      return printCommand(cursor, node);
    case 'return':
      return printArguments(cursor, cursor.readToken('return'), node.value ? [node.value] : []);
    case 'scope':
      return printArguments(cursor, cursor.readToken(node.keyword), [...node.operands, ...node.redirects]);
    case 'if':
      return printIf(cursor, node);
    case 'case':
      return printCase(cursor, node);
    case 'pipeline':
      return printSeries(cursor, '|', node.stages);
    case 'chain':
      return printSeries(cursor, '?', node.arms);
    case 'background':
      return concatDocs([printComputation(cursor, node.body), printToken(cursor, ' ', '&')]);
    case 'invalid':
      throw new Error('the formatter received a statement with a syntax error');
  }
}

function printCommand(cursor: Cursor, { head, args, redirects }: Ast.Command): Doc {
  const headDoc =
    head.kind === 'caret'
      ? concatDocs([cursor.readToken('^'), printToken(cursor, '', head.text)])
      : printAtom(cursor, head);
  if (redirects.length === 0) return printArguments(cursor, headDoc, args);
  const parts = [...args, ...redirects].sort((left, right) => left.span.start - right.span.start);
  return printArguments(cursor, headDoc, parts);
}

/** Prints `head` and `args` on one line. Everything after a line continuation is indented. */
function printArguments(cursor: Cursor, head: Doc, args: readonly CommandPart[]): Doc {
  if (args.length === 0) return head;
  const firstLine = [head];
  let parts = firstLine;
  for (const argument of args) {
    const separator = printInlineTrivia(cursor.readTrivia(), ' ');
    if (separator !== ' ' && parts === firstLine) parts = [];
    parts.push(separator, 'fd' in argument ? printRedirect(cursor, argument) : printAtom(cursor, argument));
  }
  return parts === firstLine ? concatDocs(parts) : [concatDocs(firstLine), indent(parts)];
}

function printRedirect(cursor: Cursor, redirect: Ast.Redirect): Doc {
  if (redirect.kind === 'duplicate') return cursor.readUntil(redirect.span.end);
  const { span, target } = redirect;
  const operator = /^[\d<>~]+/.exec(cursor.text.slice(span.start, target.span.start))![0];
  return concatDocs([cursor.readToken(operator), printNextAtom(cursor, target)]);
}

/**
 * Prints a pipeline or a `?` chain on one line, or else starts a line at each `operator`. A multi-line operand
 * alone does not break the series.
 */
function printSeries(cursor: Cursor, operator: string, operands: readonly Ast.Computation[]): Doc {
  const first = printComputation(cursor, operands[0]!);
  const trivia: Trivia[] = [];
  const rest = operands.slice(1).map((operand) => {
    trivia.push(readOperatorTrivia(cursor, operator));
    return concatDocs([operator, ' ', printComputation(cursor, operand)]);
  });
  if (trivia.some(hasLineBreak))
    return [first, indent(rest.map((operand, index) => [printLineBreak(trivia[index]!), operand]))];
  if (isMultiline(first) || rest.some(isMultiline)) return joinDocs([first, ...rest], ' ');
  return group([first, indent([line, joinDocs(rest, line)])]);
}

/** All the blocks of an `if` break together. One-line branches that each start a line keep that layout. */
function printIf(cursor: Cursor, { branches, otherwise }: Ast.If): Doc {
  const trivia: Trivia[] = [];
  const printClause = (keyword: string, condition: Ast.Atom | undefined, body: Ast.Atom): Doc => {
    trivia.push(cursor.readTrivia());
    return concatDocs([
      cursor.readToken(keyword),
      condition ? printNextAtom(cursor, condition) : '',
      printAfterTrivia(cursor, ' ', () =>
        body.kind === 'block' ? printBlock(cursor, body, 'branch') : printAtom(cursor, body),
      ),
    ]);
  };
  const clauses = branches.map(({ condition, body }, index) =>
    printClause(index === 0 ? 'if' : 'elsif', condition, body),
  );
  if (otherwise) clauses.push(printClause('else', undefined, otherwise));
  const hasClauseLines = trivia.some(hasLineBreak) && !clauses.some(isMultiline);
  const parts = clauses.map((clause, index) => {
    const before = trivia[index]!;
    if (hasClauseLines) return [index === 0 ? '' : printLineBreak(before), flattenDoc(clause)];
    return index === 0 ? clause : [before.includes('#') ? printLineBreak(before) : ' ', clause];
  });
  return group(parts);
}

function printCase(cursor: Cursor, { scrutinee, arms }: Ast.Case): Doc {
  const printArm = ({ tag, body }: Ast.CaseArm): Doc =>
    concatDocs([cursor.readToken(`\`${tag}`), printToken(cursor, '', ':'), printNextAtom(cursor, body)]);
  return concatDocs([
    cursor.readToken('case'),
    printNextAtom(cursor, scrutinee),
    printAfterTrivia(cursor, ' ', () => printBracketed(cursor, arms, printArm, { isBreakable: true })),
  ]);
}
