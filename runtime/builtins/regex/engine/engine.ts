/** The start offset of a match, and the text of each capture group by group number. */
export interface Match {
  readonly index: number;
  readonly 0: string;
  readonly [group: number]: string | undefined;
}

/** Returns the leftmost match at or after the offset `from`, in the text that was passed to the `Engine`. */
export type Search = (from: number) => Match | null;

export type Engine = (text: string) => Search;

export function createNativeEngine(source: string): Engine {
  const expression = new RegExp(source, 'gu');
  return (text) => (from) => findMatch(expression, text, from);
}

/** A search may start inside a run of a repeated class, so its first offset is tried without the guard. */
export function createGuardedEngine(source: string, guardedSource: string): Engine {
  const stickyExpression = new RegExp(source, 'uy');
  const guardedExpression = new RegExp(guardedSource, 'gu');
  return (text) => (from) =>
    findMatch(stickyExpression, text, from) ?? findMatch(guardedExpression, text, from);
}

function findMatch(expression: RegExp, text: string, from: number): RegExpExecArray | null {
  expression.lastIndex = from;
  const match = expression.exec(text);
  // V8 can find an empty match between the halves of a surrogate pair.
  const splitsPair = match?.[0] === '' && (text.charCodeAt(match.index) & 0xfc00) === 0xdc00;
  return splitsPair ? findMatch(expression, text, match.index + 1) : match;
}
