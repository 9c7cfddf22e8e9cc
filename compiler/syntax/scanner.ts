import type { Diagnostic, SourceFile, Span } from './diagnostic.ts';
import { ParseError, createSyntaxError, type SyntaxErrorDetails } from './errors.ts';
import { MAX_CHAIN, MAX_NESTING } from './limits.ts';
import { createAsciiTable, findNameEnd, getCodeUnit, isStop } from './words.ts';

const TAB = 0x09;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

const WORD_STOPS = createAsciiTable(/[ \t\n|{}[\]$^!<>"'`();]/);
const COLON_STOPS = createAsciiTable(/[ \t\n\]]/);

/** A backslash that is the last word of its line, and the comment lines after it that also end in one. */
const CONTINUATION = /\\(?:[ \t]+(?:#(?!#*').*)?)?(?:\n(?:[ \t]*#(?!#*').*\\[ \t]*\n)*|$)/y;
const LINE_WITHOUT_WORDS = /[ \t]*(?:\n|#(?!#*')|$)/y;

/** The lexical context that the innermost open delimiter establishes. */
export interface Nesting {
  readonly outer: Nesting | undefined;
  readonly depth: number;
  /** The offset of the innermost opener. */
  readonly start: number;
  /** Inside brackets a newline is whitespace and a comma is punctuation. */
  readonly isBracketed: boolean;
  /** The offset of the opening quote of the enclosing double-quoted string. */
  readonly quoteOffset: number | undefined;
}

/**
 * A cursor over source text. Lexing is context-sensitive, so the parser reads characters directly and there
 * is no token stream. Parsing functions start on the first character of a form and stop just after the last.
 */
export class Scanner {
  readonly text: string;
  offset = 0;
  nesting: Nesting = { outer: undefined, depth: 0, start: 0, isBracketed: false, quoteOffset: undefined };
  /** The errors from which the parser has recovered. */
  readonly errors: Diagnostic[] = [];
  /** The maximum total chain length on any path through the forms parsed since the current chain began. */
  private chainLength = 0;

  constructor(
    readonly file: SourceFile,
    readonly isRecoveryEnabled: boolean,
  ) {
    this.text = file.text;
  }

  /** Returns the character `distance` after the current offset, or '' at the end of the text. */
  peek(distance = 0): string {
    const offset = this.offset + distance;
    return offset < this.text.length ? this.text.charAt(offset) : '';
  }

  peekCode(distance = 0): number {
    return getCodeUnit(this.text, this.offset + distance);
  }

  /** Whether the next character is in the table `stops`, or the text has ended. */
  atStop(stops: Uint8Array): boolean {
    return isStop(getCodeUnit(this.text, this.offset), stops);
  }

  at(text: string): boolean {
    const { text: source, offset } = this;
    return (
      getCodeUnit(source, offset) === text.charCodeAt(0) &&
      (text.length === 1 || source.startsWith(text, offset))
    );
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.offset += text.length;
    return true;
  }

  /** Matches the sticky `pattern` at the current offset without consuming input. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text);
  }

  /** Consumes and returns the match of the sticky `pattern`, or '' if there is none. */
  read(pattern: RegExp): string {
    const start = (pattern.lastIndex = this.offset);
    if (pattern.test(this.text)) this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  createSpan(start: number, end = this.offset): Span {
    return { file: this.file, start, end };
  }

  getLookaheadSpan(length: number): Span {
    return this.createSpan(this.offset, Math.min(this.offset + length, this.text.length));
  }

  fail(span: Span, details: SyntaxErrorDetails, code?: string): never {
    throw new ParseError(createSyntaxError(span, details, code));
  }

  /** Skips spaces, tabs, comments and line continuations, and also newlines if `skipsNewlines` is set. */
  skipTrivia(skipsNewlines = this.nesting.isBracketed): void {
    for (;;) {
      const next = getCodeUnit(this.text, this.offset);
      if (next === SPACE || next === TAB || (next === NEWLINE && skipsNewlines)) this.offset++;
      else if (next === HASH && this.getFenceLength() === 0) this.offset = this.findLineEnd(this.offset);
      else if (next !== BACKSLASH || !this.skipContinuation(skipsNewlines)) return;
    }
  }

  private skipContinuation(skipsNewlines: boolean): boolean {
    const span = this.getLookaheadSpan(1);
    if (this.read(CONTINUATION) === '') return false;
    if (skipsNewlines || !this.match(LINE_WITHOUT_WORDS)) return true;
    this.fail(span, {
      message: 'this `\\` continues the command, but the next line has no word',
      hint: "remove it, or quote it to pass a backslash: '\\'. A comment line inside a command ends in `\\` too",
    });
  }

  skipTriviaAndNewlines(): void {
    this.skipTrivia(true);
  }

  findLineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  /** Returns the number of `#` that open a raw string at the current offset, or 0 if they open a comment. */
  getFenceLength(): number {
    let length = 0;
    while (this.peek(length) === '#') length++;
    return this.peek(length) === "'" ? length : 0;
  }

  /**
   * Whether the character at `offset` is a colon that is punctuation, and not part of a word such as
   * `host:5432`.
   */
  atColon(offset = this.offset): boolean {
    return (
      getCodeUnit(this.text, offset) === COLON && isStop(getCodeUnit(this.text, offset + 1), COLON_STOPS)
    );
  }

  /** Returns the end offset of the bare word at `start`, or `start` if there is no word. */
  findWordEnd(start: number): number {
    const { text } = this;
    let end = start;
    for (; end < text.length; end++) {
      const next = text.charCodeAt(end);
      if (next < 128 && WORD_STOPS[next] === 1) break;
      if (next === COLON ? this.atColon(end) : next === COMMA && this.nesting.isBracketed) break;
    }
    return end;
  }

  /** Returns the bare word at the current offset, or '' if there is none. */
  peekWord(): string {
    return this.text.slice(this.offset, this.findWordEnd(this.offset));
  }

  acceptWord(word: string): boolean {
    return this.at(word) && this.findWordEnd(this.offset) === this.offset + word.length && this.accept(word);
  }

  /** Consumes and returns the name at the current offset, or '' if there is none. */
  readName(): string {
    const start = this.offset;
    this.offset = findNameEnd(this.text, start);
    return this.text.slice(start, this.offset);
  }

  /** Consumes `opener` and increments the nesting depth. */
  enterNesting(opener: string, isBracketed = this.nesting.isBracketed): void {
    const outer = this.nesting;
    if (outer.depth === MAX_NESTING) {
      const message = `nesting is too deep: the limit is ${MAX_NESTING} nested forms`;
      this.fail(this.getLookaheadSpan(opener.length), { message });
    }
    this.nesting = {
      outer,
      depth: outer.depth + 1,
      start: this.offset,
      isBracketed,
      quoteOffset: outer.quoteOffset,
    };
    this.offset += opener.length;
  }

  /** Consumes the opening quote of a double-quoted string. A string does not increase the nesting depth. */
  enterString(): void {
    const outer = this.nesting;
    const start = this.offset++;
    this.nesting = { outer, depth: outer.depth, start, isBracketed: false, quoteOffset: start };
  }

  leaveNesting(): void {
    this.nesting = this.nesting.outer!;
  }

  /** Starts measuring a chain. Returns the `outerChainLength` to pass to `endChain`. */
  beginChain(): number {
    const outerChainLength = this.chainLength;
    this.chainLength = 0;
    return outerChainLength;
  }

  endChain(outerChainLength: number, chainLength: number, start: number, elementNoun: string): void {
    const total = this.chainLength + chainLength;
    this.chainLength = total > MAX_CHAIN ? outerChainLength : Math.max(outerChainLength, total);
    if (total <= MAX_CHAIN) return;
    this.fail(this.createSpan(start), {
      message: `too many ${elementNoun} in one chain: the limit is ${MAX_CHAIN}`,
      note:
        chainLength > MAX_CHAIN ? undefined : 'nested chains count towards the length of the enclosing chain',
      hint: 'bind some of its parts with `let`',
    });
  }
}
