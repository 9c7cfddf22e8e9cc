import type { Atom, Block, Force, Pattern, Spread, Tag, Tilde, Variable, Word } from './ast.ts';
import { parseCollection } from './collections.ts';
import { ParseError } from './errors.ts';
import { parseExpression } from './expressions.ts';
import { compactArray } from './lists.ts';
import { parsePattern } from './patterns.ts';
import { atRedirect } from './redirects.ts';
import type { Scanner } from './scanner.ts';
import { parseStatements } from './statements.ts';
import { parseDoubleQuoted, parseRawString } from './strings.ts';
import {
  failExpecting,
  createUnclosedDelimiterError,
  createUnclosedStringError,
} from './unexpected-tokens.ts';
import { createAsciiTable, findNameEnd, isNameStart } from './words.ts';

const ATOM_STOPS = createAsciiTable(/[\n;|?&}\]()^]/);

export function parseAtom(scanner: Scanner, expected = 'a value'): Atom {
  return parseIndexed(scanner, parsePrimary, expected);
}

export function parseAtomOrSpread(scanner: Scanner, expected?: string): Atom | Spread {
  const start = scanner.offset;
  if (!scanner.accept('...')) return parseAtom(scanner, expected);
  scanner.skipTrivia();
  const value = parseAtom(scanner, 'a list to spread after `...`');
  return { kind: 'spread', span: scanner.createSpan(start), value };
}

/** Whether an atom can start at the current offset. The caller has skipped trivia. */
export function atAtom(scanner: Scanner): boolean {
  const next = scanner.peek();
  if (next === ',') return !scanner.nesting.isBracketed;
  if (next === '.') return !scanner.at('...');
  return !scanner.atStop(ATOM_STOPS) && !scanner.atColon() && !atRedirect(scanner);
}

function parsePrimary(scanner: Scanner, expected: string): Atom {
  switch (scanner.peek()) {
    case '$':
      return parseDollar(scanner);
    case '{':
      return parseBlock(scanner);
    case '[':
      return parseCollection(scanner);
    case '"':
      return parseDoubleQuoted(scanner);
    case "'":
      return parseRawString(scanner);
    case '#':
      return scanner.getFenceLength() > 0 ? parseRawString(scanner) : failExpecting(scanner, expected);
    case '`':
      return parseTag(scanner);
    case '!':
      return scanner.peek(1) === '=' ? parseWord(scanner, scanner.peek() + '=') : parseForce(scanner);
    case '<':
    case '>':
      if (scanner.peek(1) === '=') return parseWord(scanner, scanner.peek() + '=');
  }
  const word = atAtom(scanner) ? scanner.peekWord() : '';
  return word === '' ? failExpecting(scanner, expected) : parseWord(scanner, word);
}

function parseWord(scanner: Scanner, text: string): Word | Tilde {
  const start = scanner.offset;
  scanner.offset += text.length;
  return { kind: text[0] === '~' ? 'tilde' : 'word', span: scanner.createSpan(start), text };
}

export function parseIndexed(
  scanner: Scanner,
  parseTarget: (scanner: Scanner, expected: string) => Atom,
  expected = '',
): Atom {
  const start = scanner.offset;
  const outerChainLength = scanner.beginChain();
  let target = parseTarget(scanner, expected);
  let indexCount = 0;
  for (; scanner.peek() === '['; indexCount++) {
    scanner.enterNesting('[', true);
    scanner.skipTrivia();
    const key = parseAtom(scanner, 'a key or an index');
    scanner.skipTrivia();
    if (!scanner.accept(']')) {
      failExpecting(
        scanner,
        '`]` after the key',
        'a `[` directly after a value indexes it; put a space before a list',
      );
    }
    scanner.leaveNesting();
    target = { kind: 'index', span: scanner.createSpan(start), target, key };
  }
  scanner.endChain(outerChainLength, indexCount, start, 'indexes');
  return target;
}

/** Parses `$name` with its indexes, `$(name)` or `$[…]`. */
export function parseDollar(scanner: Scanner): Atom {
  if (scanner.peek(1) === '[') return parseExpression(scanner);
  return scanner.peek(1) === '(' ? parseDelimitedName(scanner) : parseIndexed(scanner, parseVariable);
}

function parseVariable(scanner: Scanner): Variable {
  const start = scanner.offset;
  if (!isNameStart(scanner.peekCode(1))) {
    failExpecting(scanner, 'a name after `$`', "to use `$` as text, quote it: '$'");
  }
  let end = findNameEnd(scanner.text, start + 1);
  // Exclude trailing hyphens, so that "$os-$arch" references `os` and `arch`.
  while (scanner.text[end - 1] === '-') end--;
  scanner.offset = end;
  const name = scanner.text.slice(start + 1, end);
  return { kind: 'variable', span: scanner.createSpan(start), name };
}

function parseDelimitedName(scanner: Scanner): Variable {
  const start = scanner.offset;
  scanner.offset += 2;
  const name = scanner.readName();
  if (name !== '' && scanner.accept(')')) return { kind: 'variable', span: scanner.createSpan(start), name };
  if (!scanner.match(/\s*$/y)) {
    scanner.offset = start;
    failExpecting(scanner, 'a name and `)` after `$(`');
  }
  const { quoteOffset } = scanner.nesting;
  if (quoteOffset !== undefined)
    throw new ParseError(createUnclosedStringError(scanner, quoteOffset, '"', ')"'));
  const details = { message: 'this `$(` is never closed', hint: `write \`$(${name || 'name'})\`` };
  scanner.fail(scanner.createSpan(start, start + 2), details, 'L0003');
}

/** `!$r[k]` forces the field, since indexing binds tighter to a variable; `!{cmd}[k]` indexes the result. */
export function parseForce(scanner: Scanner): Force {
  const start = scanner.offset;
  let operand: Atom;
  if (scanner.peek(1) === '{') {
    scanner.offset++;
    operand = parseBlock(scanner);
  } else {
    scanner.enterNesting('!');
    scanner.skipTrivia();
    operand = parsePrimary(scanner, 'a block to run after `!`');
    scanner.leaveNesting();
  }
  return { kind: 'force', span: scanner.createSpan(start), operand };
}

export function readTag(scanner: Scanner, expected: string): string {
  if (scanner.peek() !== '`' || !isNameStart(scanner.peekCode(1))) failExpecting(scanner, expected);
  scanner.offset++;
  return scanner.readName();
}

function parseTag(scanner: Scanner): Tag {
  const start = scanner.offset;
  const tag = readTag(scanner, 'a tag');
  const end = scanner.offset;
  scanner.skipTrivia();
  let payload: Atom | undefined;
  if (atAtom(scanner)) {
    scanner.enterNesting('');
    payload = parseAtom(scanner);
    scanner.leaveNesting();
  } else {
    scanner.offset = end;
  }
  return { kind: 'tag', span: scanner.createSpan(start), tag, payload };
}

function parseBlock(scanner: Scanner): Block {
  const start = scanner.offset;
  const outerChainLength = scanner.beginChain();
  scanner.enterNesting('{', false);
  scanner.skipTrivia();
  const parameters = scanner.peek() === '|' ? parseParameters(scanner) : [];
  const statements = parseStatements(scanner);
  if (!scanner.accept('}')) {
    if (!scanner.isRecoveryEnabled) throw new ParseError(createUnclosedDelimiterError(scanner));
    scanner.errors.push(createUnclosedDelimiterError(scanner));
  }
  scanner.leaveNesting();
  scanner.endChain(outerChainLength, parameters.length, start, 'parameters');
  return {
    kind: 'block',
    span: scanner.createSpan(start),
    parameters: compactArray(parameters),
    statements: compactArray(statements),
  };
}

function parseParameters(scanner: Scanner): Pattern[] {
  const start = scanner.offset++;
  const parameters: Pattern[] = [];
  for (scanner.skipTrivia(); !scanner.accept('|'); scanner.skipTrivia()) {
    if (scanner.peekWord().includes(',')) {
      scanner.fail(scanner.getLookaheadSpan(scanner.peekWord().length), {
        message: 'parameters are separated by spaces, not commas',
        hint: 'write `{ |first second| … }`',
      });
    }
    parameters.push(parsePattern(scanner, 'a parameter, or `|` to end the parameters'));
  }
  if (parameters.length > 0) return parameters;
  const span = scanner.createSpan(start);
  scanner.fail(span, {
    message: 'functions need at least one parameter',
    hint: 'a block with no parameters is written `{ … }`',
    fix: { title: 'Remove the empty parameter list', span, replacement: '' },
  });
}
