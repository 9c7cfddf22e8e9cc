import { createNativeEngine, type Engine, type Match, type Search } from './engine.ts';

/** A pattern translated to JavaScript's syntax. */
export interface Translation {
  readonly source: string;
  /** The name, if any, of each group by its number. Group 0 is the whole match. */
  readonly groups: readonly (string | null)[];
  readonly alwaysConsumes: boolean;
}

/** Reports an invalid pattern. */
export class PatternError extends Error {}

/** A compiled pattern. It uses the native engine for an input on which that is provably fast and correct. */
export class Regex {
  readonly groups: Translation['groups'];
  /** Absent if the pattern can match the empty string, where JavaScript's string methods differ from Rust's. */
  private readonly expression: RegExp | undefined;
  private readonly nativeEngine: Engine;

  constructor(
    { source, groups, alwaysConsumes }: Translation,
    private readonly isNativeSafe: (length: number) => boolean,
    /** Used for an input whose length `isNativeSafe` rejects. */
    private readonly fallback: Engine,
  ) {
    this.groups = groups;
    this.expression = alwaysConsumes ? new RegExp(source, 'gu') : undefined;
    this.nativeEngine = createNativeEngine(source);
  }

  /** Returns a global `RegExp` if JavaScript's string methods behave exactly as Rust's do on `text`. */
  getNativeExpression(text: string): RegExp | undefined {
    if (!this.expression || !this.isNativeSafe(text.length)) return undefined;
    this.expression.lastIndex = 0;
    return this.expression;
  }

  search(text: string): Search {
    return this.isNativeSafe(text.length) ? this.nativeEngine(text) : this.fallback(text);
  }

  /**
   * Calls `visit` with each match and the text since the previous one, and returns the text after the last.
   * An empty match adjacent to the previous match is skipped.
   */
  forEachMatch(text: string, visit: (match: Match, precedingText: string) => void): string {
    const search = this.search(text);
    let previousEnd: number | undefined;
    for (let from = 0, match; from <= text.length && (match = search(from));) {
      const end = match.index + match[0].length;
      if (end !== previousEnd) visit(match, text.slice(previousEnd, match.index));
      previousEnd = end;
      from = match[0] === '' ? end + (text.codePointAt(end)! > 0xffff ? 2 : 1) : end;
    }
    return text.slice(previousEnd);
  }
}
