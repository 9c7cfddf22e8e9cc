import type { Scanner } from './scanner.ts';

const DOC_LINE = /^\s*##(?!#)/;
const TRAILING_DOC = /[ \t]*,?[ \t]*(##(?!#).*)/y;

/** Returns the text of the consecutive `##` lines that end the trivia between `triviaStart` and `start`. */
export function extractDocComment(scanner: Scanner, triviaStart: number, start: number): string | undefined {
  const trivia = scanner.text.slice(triviaStart, start);
  if (!trivia.includes('##')) return undefined;
  // Drop the first line (the end of the previous form) and the last (this form's indentation).
  const lines = trivia.split('\n').slice(triviaStart === 0 ? 0 : 1, -1);
  const doc = lines.slice(lines.findLastIndex((line) => !DOC_LINE.test(line)) + 1);
  return doc.map(removeMarker).join('\n') || undefined;
}

/** Returns the text of a `##` comment that follows the current offset, or a comma there, on the same line. */
export function peekTrailingDocComment(scanner: Scanner): string | undefined {
  return removeMarker(scanner.match(TRAILING_DOC)?.[1] ?? '') || undefined;
}

function removeMarker(line: string): string {
  return line.trim().replace(/^## ?/, '');
}
