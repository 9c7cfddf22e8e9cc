import type { Span } from './diagnostic.ts';
import type { Computation, Let, Statement } from './ast.ts';
import { extractDocComment } from './doc-comments.ts';
import { describeLaterFeature } from './later-edition.ts';
import { compactArray } from './lists.ts';
import { parsePattern } from './patterns.ts';
import { recoverStatement } from './recovery.ts';
import type { Scanner } from './scanner.ts';
import { parseStage } from './stages.ts';
import { getTypeSuffixHint, parseAnnotation } from './types.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { createAsciiTable } from './words.ts';

type Parser = (scanner: Scanner, expected: string) => Computation;

/** Describes a sequence of computations joined by one operator. */
interface Series {
  readonly acceptOperator: (scanner: Scanner) => boolean;
  /** Describes what must follow the operator, for error messages. */
  readonly expected: string;
  /** The plural noun for the operands, for error messages. */
  readonly operandNoun: string;
  readonly createNode: (span: Span, operandNoun: readonly Computation[]) => Computation;
}

const CHAIN: Series = {
  acceptOperator: acceptFallback,
  expected: 'a command on the same line as `?`',
  operandNoun: '`?` arms',
  createNode: (span, arms) => ({ kind: 'chain', span, arms }),
};

const PIPELINE: Series = {
  acceptOperator: acceptPipe,
  expected: 'a command after `|`',
  operandNoun: 'pipeline stages',
  createNode: (span, stages) => ({ kind: 'pipeline', span, stages }),
};

const STATEMENT_STOPS = createAsciiTable(/[\n;}]/);

/** Parses statements up to the end of the enclosing block, or of the file. */
export function parseStatements(scanner: Scanner): Statement[] {
  const statements: Statement[] = [];
  for (let next = parseNextStatement(scanner); next; next = parseNextStatement(scanner))
    statements.push(next);
  return statements;
}

/** Skips separators and parses one statement. Returns undefined at the end of the enclosing block or the file. */
export function parseNextStatement(scanner: Scanner): Statement | undefined {
  const { nesting, offset: triviaStart } = scanner;
  do scanner.skipTriviaAndNewlines();
  while (scanner.accept(';'));
  if (scanner.peek() === '' || (scanner.peek() === '}' && nesting.outer)) return undefined;
  const start = scanner.offset;
  try {
    return parseStatement(scanner, triviaStart);
  } catch (thrown) {
    scanner.nesting = nesting;
    return recoverStatement(scanner, start, thrown);
  }
}

function parseStatement(scanner: Scanner, triviaStart: number): Statement {
  if (scanner.peek() === '}')
    scanner.fail(scanner.getLookaheadSpan(1), { message: 'this `}` closes no block' });
  const statement = scanner.acceptWord('let')
    ? parseLet(scanner, triviaStart)
    : parseChain(scanner, parseChainArm);
  const end = scanner.offset;
  scanner.skipTrivia();
  if (!scanner.atStop(STATEMENT_STOPS)) {
    const hint =
      statement.kind === 'let' && scanner.peek() === '?'
        ? 'in a `let`, a single trailing `&` runs the whole chain in the background'
        : 'after `&`, start the next command on a new line or after `;`';
    failExpecting(scanner, 'the end of the statement', hint);
  }
  scanner.offset = end;
  return statement;
}

function parseLet(scanner: Scanner, triviaStart: number): Let {
  const start = scanner.offset - 'let'.length;
  scanner.skipTrivia();
  const pattern = parsePattern(scanner, 'a name or a pattern after `let`');
  const annotation = acceptAnnotationColon(scanner) ? parseAnnotation(scanner) : undefined;
  scanner.skipTrivia();
  if (!scanner.acceptWord('=')) {
    const hint = annotation && (getTypeSuffixHint(scanner) ?? 'write `let name: Type = value`');
    failExpecting(scanner, '`=`', hint ?? 'write `let name = value`');
  }
  scanner.skipTriviaAndNewlines();
  const value = parseBackground(scanner, parseChain(scanner, parsePipeline));
  return {
    kind: 'let',
    span: scanner.createSpan(start),
    pattern,
    annotation,
    value,
    doc: extractDocComment(scanner, triviaStart, start),
  };
}

function acceptAnnotationColon(scanner: Scanner): boolean {
  scanner.skipTrivia();
  return scanner.accept(':');
}

function parseSeries(scanner: Scanner, series: Series, parsePart: Parser, expected: string): Computation {
  const outerChainLength = scanner.beginChain();
  const first = parsePart(scanner, expected);
  let parts: Computation[] | undefined;
  while (series.acceptOperator(scanner)) (parts ??= [first]).push(parsePart(scanner, series.expected));
  const { start } = first.span;
  scanner.endChain(outerChainLength, parts ? parts.length - 1 : 0, start, series.operandNoun);
  return parts ? series.createNode(scanner.createSpan(start), compactArray(parts)) : first;
}

function parseChain(scanner: Scanner, parseArm: Parser): Computation {
  return parseSeries(scanner, CHAIN, parseArm, 'a command');
}

/** Consumes a `?` if one follows. It may start the next line, but may not end a line. */
function acceptFallback(scanner: Scanner): boolean {
  const end = scanner.offset;
  scanner.skipTriviaAndNewlines();
  if (scanner.peek() !== '?') {
    scanner.offset = end;
    return false;
  }
  if (/\n[ \t]*\n/.test(scanner.text.slice(end, scanner.offset))) {
    scanner.fail(scanner.getLookaheadSpan(1), {
      message: 'a blank line separates this `?` from its command',
      hint: 'remove the blank line',
    });
  }
  const operatorOffset = scanner.offset++;
  scanner.skipTrivia();
  if (scanner.peek() === '\n') {
    scanner.fail(scanner.createSpan(operatorOffset, operatorOffset + 1), {
      message: describeLaterFeature('`?` at the end of a line'),
      hint: 'put the `?` on the same line as the command that follows it',
    });
  }
  return true;
}

function parseChainArm(scanner: Scanner, expected: string): Computation {
  return parseBackground(scanner, parsePipeline(scanner, expected));
}

function parseBackground(scanner: Scanner, body: Computation): Computation {
  const end = scanner.offset;
  scanner.skipTrivia();
  if (scanner.peek() === '&' && !scanner.at('&&') && !scanner.at('&>')) {
    scanner.offset++;
    return { kind: 'background', span: scanner.createSpan(body.span.start), body };
  }
  scanner.offset = end;
  return body;
}

function parsePipeline(scanner: Scanner, expected: string): Computation {
  return parseSeries(scanner, PIPELINE, parseStage, expected);
}

function acceptPipe(scanner: Scanner): boolean {
  const end = scanner.offset;
  scanner.skipTriviaAndNewlines();
  const found = scanner.peek() === '|' && scanner.peek(1) !== '|' && scanner.peek(1) !== '&';
  scanner.offset = found ? scanner.offset + 1 : end;
  if (found) scanner.skipTriviaAndNewlines();
  return found;
}
