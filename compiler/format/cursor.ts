import { formatPosition } from '../../runtime/base/site.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';
import { Scanner } from '../syntax/scanner.ts';

/** The source text between two tokens: whitespace, comments, line continuations and statement separators. */
export type Trivia = string;

/**
 * The formatter's position in the source text. The printers visit the tree in source order and consume every
 * token and all trivia, so they see the comments, parentheses and spellings that the tree omits.
 */
export class Cursor extends Scanner {
  /** The end offset of the last word that would change its meaning if whitespace followed it, such as `a:`. */
  spaceSensitiveWordEnd = -1;

  constructor(file: SourceFile) {
    super(file, false);
  }

  readTrivia(): Trivia {
    const start = this.offset;
    this.skipTriviaAndNewlines();
    return this.text.slice(start, this.offset);
  }

  /** Consumes and returns `token`. Throws if it is not next, which is a defect in the formatter. */
  readToken(token: string): string {
    if (this.accept(token)) return token;
    const position = formatPosition(this.getLookaheadSpan(0));
    throw new Error(`the formatter expected \`${token}\` at ${position}`);
  }

  readUntil(end: number): string {
    const start = this.offset;
    this.offset = end;
    return this.text.slice(start, end);
  }
}
