import { getSourceText } from './diagnostic.ts';
import type { Redirect, TargetRedirect } from './ast.ts';
import { parseAtom } from './atoms.ts';
import type { Scanner } from './scanner.ts';
import { rejectAdjacentTokens } from './adjacent-tokens.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { createAsciiTable, isDigit } from './words.ts';

const REDIRECT_STARTS = createAsciiTable(/[\d<>]/);

function countDigits(scanner: Scanner): number {
  let count = 0;
  while (isDigit(scanner.peekCode(count))) count++;
  return count;
}

/**
 * Whether a redirect starts at the current offset. `<=` and `>=` are bare words, for programs such as
 * `expr`.
 */
export function atRedirect(scanner: Scanner): boolean {
  if (!scanner.atStop(REDIRECT_STARTS)) return false;
  const digitCount = countDigits(scanner);
  const operator = scanner.peek(digitCount);
  return (operator === '<' || operator === '>') && (digitCount > 0 || scanner.peek(1) !== '=');
}

export function parseRedirect(scanner: Scanner): Redirect {
  const start = scanner.offset;
  const explicitFd = readDescriptor(scanner);
  const fd = explicitFd ?? (scanner.peek() === '<' ? 0 : 1);
  if (scanner.accept('>&')) {
    const hint = 'to send both streams to a file, write `cmd > file 2>&1`';
    const source =
      readDescriptor(scanner) ?? failExpecting(scanner, 'a descriptor after `>&`, as in `2>&1`', hint);
    return rejectAdjacentTokens(scanner, { kind: 'duplicate', span: scanner.createSpan(start), fd, source });
  }
  const kind = readOperator(scanner, fd);
  if (kind === 'here' && fd !== 0) {
    scanner.fail(scanner.createSpan(start), {
      message: '`<<` redirects only standard input',
      hint: 'remove the number before it',
    });
  }
  scanner.skipTrivia();
  const expected = kind === 'here' ? 'a string after `<<`' : 'a file to redirect to';
  if (scanner.peek() === '{' || scanner.peek() === '[') failExpecting(scanner, expected);
  const target = parseAtom(scanner, expected);
  if (kind === 'here' && (target.kind === 'word' || target.kind === 'tilde')) {
    scanner.fail(target.span, {
      message: '`<<` takes a quoted string or a `$name`, not a bare word',
      hint: `to read a file, write \`< ${target.text}\``,
    });
  }
  rejectAdjacentTokens(scanner, target);
  return { kind, span: scanner.createSpan(start), fd, target };
}

function readDescriptor(scanner: Scanner): number | undefined {
  const span = scanner.getLookaheadSpan(countDigits(scanner));
  if (span.start === span.end) return undefined;
  const fd = Number(getSourceText(span));
  if (fd >= 2 ** 31) {
    scanner.fail(span, {
      message: 'this number is too large for a file descriptor',
      hint: 'put a space after an argument',
    });
  }
  scanner.offset = span.end;
  return fd;
}

function readOperator(scanner: Scanner, fd: number): TargetRedirect['kind'] {
  if (scanner.peek(1) === '(') failExpecting(scanner, 'a redirect');
  if (scanner.at('<<')) {
    if (!scanner.match(/<<(?:\s|$)(?![ \t]*[A-Za-z_]\w*(?:\s|$))/y)) {
      failExpecting(scanner, 'a space between `<<` and its string', 'write `cmd << $text`');
    }
    scanner.offset += 2;
    return 'here';
  }
  if (scanner.accept('<')) return 'read';
  if (scanner.accept('>>')) return 'append';
  scanner.offset++;
  // In `>~/notes` the tilde belongs to the path.
  if (scanner.findWordEnd(scanner.offset + 1) === scanner.offset + 1 && scanner.accept('~')) return 'stream';
  return fd === 2 ? 'stream' : 'write';
}
