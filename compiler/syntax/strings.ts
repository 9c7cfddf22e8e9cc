import type { Atom, Interpolation, Literal } from './ast.ts';
import { parseDollar, parseForce, parseIndexed } from './atoms.ts';
import { ParseError } from './errors.ts';
import { describeLaterFeature } from './later-edition.ts';
import { compactArray } from './lists.ts';
import type { Scanner } from './scanner.ts';
import { createUnclosedStringError } from './unexpected-tokens.ts';
import { isNameStart } from './words.ts';

/** Matches text that contains no escape, splice or closing quote. */
const PLAIN_TEXT = /[^"\\$!]*/y;

const ESCAPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    n: '\n',
    r: '\r',
    t: '\t',
    e: '\x1b',
    0: '\0',
    '\\': '\\',
    '"': '"',
    $: '$',
    '!': '!',
    '\n': '',
  }),
);

/** Parses `'text'`, optionally enclosed in `#` fences. */
export function parseRawString(scanner: Scanner): Literal {
  const start = scanner.offset;
  const fence = '#'.repeat(scanner.getFenceLength());
  const from = start + fence.length + 1;
  const to = scanner.text.indexOf(`'${fence}`, from);
  if (to < 0) throw new ParseError(createUnclosedStringError(scanner, start, `${fence}'`, `'${fence}`));
  scanner.offset = to + 1 + fence.length;
  return { kind: 'literal', span: scanner.createSpan(start), value: scanner.text.slice(from, to) };
}

export function parseDoubleQuoted(scanner: Scanner): Literal | Interpolation {
  const start = scanner.offset;
  const parts: Atom[] = [];
  scanner.enterString();
  for (;;) {
    const from = scanner.offset;
    const value = readText(scanner);
    if (value !== '') parts.push({ kind: 'literal', span: scanner.createSpan(from), value });
    if (scanner.accept('"')) {
      scanner.leaveNesting();
      const span = scanner.createSpan(start);
      return from === start + 1
        ? { kind: 'literal', span, value }
        : { kind: 'interpolation', span, parts: compactArray(parts) };
    }
    if (scanner.peek() === '') throw new ParseError(createUnclosedStringError(scanner, start, '"', '"'));
    parts.push(parseSplice(scanner));
  }
}

/** Whether a splice (interpolated code) starts at the current offset. Any other `$` or `!` is text. */
export function atSplice(scanner: Scanner): boolean {
  const first = scanner.peek();
  if (first !== '$' && first !== '!') return false;
  const second = scanner.peek(1);
  if (first === '$') return second === '(' || second === '[' || isNameStart(scanner.peekCode(1));
  return second === '{' || second === '$';
}

export function parseSplice(scanner: Scanner): Atom {
  return scanner.peek() === '$' ? parseDollar(scanner) : parseIndexed(scanner, parseForce);
}

/** Reads up to the closing quote or the next splice. */
function readText(scanner: Scanner): string {
  let text = '';
  for (;;) {
    text += scanner.read(PLAIN_TEXT);
    const next = scanner.peek();
    if (next === '"' || next === '' || atSplice(scanner)) return text;
    if (next === '\\' && scanner.peek(1) !== '') {
      text += readEscape(scanner);
    } else {
      text += next;
      scanner.offset++;
    }
  }
}

function readEscape(scanner: Scanner): string {
  const letter = String.fromCodePoint(scanner.text.codePointAt(scanner.offset + 1)!);
  if (letter === 'x') return readByteEscape(scanner);
  if (letter === 'u') return readUnicodeEscape(scanner);
  if (letter === '~') {
    const span = scanner.getLookaheadSpan(2);
    scanner.fail(span, {
      message: describeLaterFeature('the escape `\\~`'),
      hint: 'write `~`, which a string does not expand, or `\\\\~` to keep the backslash',
      fix: { title: 'Remove the backslash', span, replacement: '~' },
    });
  }
  const character = ESCAPES.get(letter);
  if (character === undefined) {
    const span = scanner.getLookaheadSpan(1 + letter.length);
    scanner.fail(span, {
      message: `unknown escape \`\\${letter}\``,
      note: 'the escapes are \\n \\r \\t \\e \\0 \\\\ \\" \\$ \\! \\xNN \\u{N} and a backslash before a line ending',
      hint: `for a backslash write \`\\\\${letter}\`, or use single quotes, which take no escapes`,
      fix: { title: 'Escape the backslash', span, replacement: `\\\\${letter}` },
    });
  }
  scanner.offset += 2;
  return character;
}

function readByteEscape(scanner: Scanner): string {
  const digits = scanner.match(/\\x([0-7][\da-fA-F])/y)?.[1];
  if (digits === undefined) {
    scanner.fail(scanner.getLookaheadSpan(scanner.match(/\\x\w{0,2}/y)![0].length), {
      message: 'the escape `\\x` takes two hexadecimal digits, from 00 to 7F',
      hint: 'write any other character as `\\u{E9}`, and other bytes with `to-bytes [233]`',
    });
  }
  scanner.offset += 4;
  return String.fromCharCode(parseInt(digits, 16));
}

function readUnicodeEscape(scanner: Scanner): string {
  const [escapeText, digits] = scanner.match(/\\u(?:\{([\da-fA-F]{1,6})\}|\{?\w*\}?)/y)!;
  const code = parseInt(digits ?? '', 16);
  if (!(code <= 0x10ffff) || (code >= 0xd800 && code <= 0xdfff)) {
    scanner.fail(scanner.getLookaheadSpan(escapeText.length), {
      message: digits
        ? `\`${escapeText}\` is not a Unicode scalar value`
        : 'the escape `\\u` takes one to six hexadecimal digits in braces',
      hint: 'write a character as `\\u{1F600}`: at most 10FFFF, and outside D800 to DFFF',
    });
  }
  scanner.offset += escapeText.length;
  return String.fromCodePoint(code);
}
