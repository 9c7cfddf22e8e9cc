import { PatternError } from './regex.ts';

/** Rust's limit. It also prevents a stack overflow in recursive traversals of the tree. */
const NESTING_LIMIT = 250;

export function checkNesting(depth: number): void {
  if (depth > NESTING_LIMIT) throw new PatternError(`nested more than ${NESTING_LIMIT} deep`);
}

/** An offset in a pattern, and the flags that are active there. */
export class Scanner {
  /** The letters of the enabled flags. */
  flags = 'u';
  private offset = 0;

  constructor(private readonly text: string) {}

  hasFlag(flag: 'i' | 'm' | 's' | 'x' | 'U' | 'u' | 'R'): boolean {
    return this.flags.includes(flag);
  }

  /** Consumes a match of the sticky expression `token` at the current offset. */
  consumeMatch(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.offset;
    const match = token.exec(this.text);
    if (match) this.offset = token.lastIndex;
    return match;
  }

  /** Whether `token` is next. With the `x` flag, first skips whitespace and comments. */
  peekToken(token: RegExp): boolean {
    if (this.hasFlag('x')) this.consumeMatch(/(?:\p{White_Space}|#[^\n]*)*/uy);
    token.lastIndex = this.offset;
    return token.test(this.text);
  }

  consumeToken(token: RegExp): RegExpExecArray | null {
    return this.peekToken(token) ? this.consumeMatch(token) : null;
  }

  consumeCharacter(): string | undefined {
    return this.consumeToken(/[^]/uy)?.[0];
  }
}
