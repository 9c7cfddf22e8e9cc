/** The expression grammar inside `$[…]`, parsed by precedence climbing. */
import type { Atom, BinaryOperator, Expression, Literal, Unary } from './ast.ts';
import { parseDollar, parseForce, parseIndexed } from './atoms.ts';
import { describeLaterFeature } from './later-edition.ts';
import type { Scanner } from './scanner.ts';
import { parseDoubleQuoted, parseRawString } from './strings.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { findNameEnd, getWordValue } from './words.ts';

const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<=': 3,
  '>=': 3,
  '<': 3,
  '>': 3,
  '+': 4,
  '-': 4,
  '*': 5,
  '/': 5,
  '%': 5,
};

const OPERATOR = /\|\||&&|[=!<>]=|[<>+\-*/%]/y;
/** Also matches letters, so that `1e6` and `0x10` are each rejected as one token. */
const NUMERAL = /[+-]?\.?\d(?:[eE][+-]\d|[\w.])*/y;

export function parseExpression(scanner: Scanner): Expression {
  const start = scanner.offset;
  const body = parseEnclosed(scanner, '$[', ']');
  return { kind: 'expression', span: scanner.createSpan(start), body };
}

function parseEnclosed(scanner: Scanner, opener: string, closer: string): Atom {
  scanner.enterNesting(opener, true);
  const body = parseBinary(scanner, 1);
  scanner.skipTrivia();
  if (!scanner.accept(closer)) {
    const hint =
      scanner.peek() === '=' ? 'equality is written `==`' : 'a call inside `$[…]` is written `!{f $x}`';
    failExpecting(scanner, `an operator or \`${closer}\``, hint);
  }
  scanner.leaveNesting();
  return body;
}

function parseBinary(scanner: Scanner, minPrecedence: number): Atom {
  scanner.skipTrivia();
  const start = scanner.offset;
  const outerChainLength = scanner.beginChain();
  let left = parseOperand(scanner);
  let operatorCount = 0;
  for (; ; operatorCount++) {
    const end = scanner.offset;
    scanner.skipTrivia();
    const operator = scanner.match(OPERATOR)?.[0] as BinaryOperator | undefined;
    if (operator === undefined || PRECEDENCE[operator] < minPrecedence) {
      scanner.offset = end;
      break;
    }
    scanner.offset += operator.length;
    const right = parseBinary(scanner, PRECEDENCE[operator] + 1);
    left = { kind: 'binary', span: scanner.createSpan(start), operator, left, right };
  }
  scanner.endChain(outerChainLength, operatorCount, start, 'operators');
  return left;
}

function parseOperand(scanner: Scanner): Atom {
  const next = scanner.peek();
  if (scanner.at('()')) {
    const hint = 'compare with Unit as `!{equal $x unit}`';
    scanner.fail(scanner.getLookaheadSpan(2), { message: describeLaterFeature('`()` for Unit'), hint });
  }
  if (next === '(') return parseEnclosed(scanner, '(', ')');
  if (next === '!') return parseIndexed(scanner, parseForce);
  if (next === '$' && scanner.peek(1) !== '[') return parseIndexed(scanner, parseDollar);
  if (next === '"') return parseDoubleQuoted(scanner);
  if (next === "'" || scanner.getFenceLength() > 0) return parseRawString(scanner);
  const numeral = scanner.match(NUMERAL)?.[0];
  if (numeral !== undefined) return parseConstant(scanner, numeral);
  const name = scanner.text.slice(scanner.offset, findNameEnd(scanner.text, scanner.offset));
  if (name === 'true' || name === 'false') return parseConstant(scanner, name);
  if (name === 'not') return parseUnary(scanner, name);
  if (next === '-') return parseUnary(scanner, next);
  failExpecting(
    scanner,
    'a number, a Bool, a quoted string, a `$name` or `!{…}`',
    getOperandHint(next, name),
  );
}

function getOperandHint(next: string, name: string): string | undefined {
  if (name !== '')
    return `quote text as \`'${name}'\`, read a binding as \`$${name}\`, and make a call as \`!{${name} …}\``;
  if (next === '$') return 'group with parentheses inside `$[…]`';
  return /^[`[]$/.test(next)
    ? 'compare other values with `!{equal $x [1, 2]}`, or bind them first'
    : undefined;
}

function parseUnary(scanner: Scanner, operator: Unary['operator']): Unary {
  const start = scanner.offset;
  scanner.enterNesting(operator);
  scanner.skipTrivia();
  const operand = parseOperand(scanner);
  scanner.leaveNesting();
  return { kind: 'unary', span: scanner.createSpan(start), operator, operand };
}

function parseConstant(scanner: Scanner, text: string): Literal {
  const span = scanner.getLookaheadSpan(text.length);
  const value = getWordValue(text);
  if (typeof value === 'string') {
    scanner.fail(span, {
      message: `\`${text}\` is not a valid Int or Float`,
      hint: 'an Int is decimal and fits 64 bits; a Float is finite and has a decimal point, as in `1.0e6`',
    });
  }
  scanner.offset = span.end;
  return { kind: 'literal', span, value };
}
