/** Brace expansion in `glob` patterns: `{js,ts}` and `{1..9}`. Any other brace is an ordinary character. */
import { WildcardError } from './wildcard.ts';

const MAX_ALTERNATIVES = 10_000;

/** Punctuation inside a bracket expression, as in `[{]`, is not a token. */
const TOKEN = /\[(?:![^/]|[^!/])[^\]/]*\]|[{},]/g;
const RANGE = /^\{(?:(\d{1,15})\.\.(\d{1,15})|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z]))\}$/;

interface BraceGroup {
  /** The indexes of the opening brace, of each comma, and of the closing brace. */
  readonly delimiters: readonly number[];
  readonly start: number;
  readonly end: number;
}

/** The text between two slashes that are outside every brace group. */
export interface Segment {
  readonly text: string;
  /** Each may contain slashes. */
  readonly expansions: readonly string[];
}

export function splitSegments(pattern: string): Segment[] {
  const groups = findGroups(pattern);
  const texts = [''];
  let offset = 0;
  for (const { start, end } of [...groups, { start: pattern.length, end: pattern.length }]) {
    const [first, ...others] = pattern.slice(offset, start).split('/');
    texts[texts.length - 1] += first!;
    for (const text of others) texts.push(text);
    texts[texts.length - 1] += pattern.slice(start, end);
    offset = end;
  }
  let alternativeCount = 1;
  return texts.map((text) => {
    const expansions = expandBraces(text);
    checkAlternativeCount((alternativeCount *= expansions.length));
    return { text, expansions };
  });
}

function checkAlternativeCount(count: number): void {
  if (count > MAX_ALTERNATIVES) throw new WildcardError('its braces expand to more than 10,000 alternatives');
}

function expandBraces(text: string): string[] {
  const expansions: string[] = [];
  const pending = [text];
  for (let next; (next = pending.pop()) !== undefined;) {
    const groups = findGroups(next);
    if (groups.length === 0) {
      expansions.push(next);
      continue;
    }
    // Each group multiplies the count by at least its own number of alternatives.
    checkAlternativeCount(groups.reduce((count, { delimiters }) => count * (delimiters.length - 1), 1));
    const group = groups[0]!;
    for (const alternative of listAlternatives(next, group))
      pending.push(next.slice(0, group.start) + alternative + next.slice(group.end));
    checkAlternativeCount(expansions.length + pending.length);
  }
  return expansions;
}

/** Returns the outermost groups, in order. */
function findGroups(text: string): BraceGroup[] {
  const groups: BraceGroup[] = [];
  const open: number[][] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{') open.push([index]);
    else if (token === ',') open.at(-1)?.push(index);
    else if (token === '}' && open.length > 0) {
      const delimiters = [...open.pop()!, index];
      const [start, end] = [delimiters[0]!, index + 1];
      if (delimiters.length === 2 && !RANGE.test(text.slice(start, end))) continue;
      while (groups.length > 0 && groups.at(-1)!.start > start) groups.pop();
      groups.push({ delimiters, start, end });
    }
  }
  return groups;
}

function listAlternatives(text: string, { delimiters, start, end }: BraceGroup): string[] {
  if (delimiters.length > 2)
    return delimiters.slice(1).map((next, index) => text.slice(delimiters[index]! + 1, next));
  const bounds = text.slice(start + 1, end - 1).split('..');
  const isNumeric = /\d/.test(bounds[0]!);
  const values = bounds.map((bound) => (isNumeric ? Number(bound) : bound.charCodeAt(0)));
  const first = Math.min(...values);
  const length = Math.max(...values) - first + 1;
  checkAlternativeCount(length);
  const width = bounds.some((bound) => /^0\d/.test(bound))
    ? Math.max(...bounds.map((bound) => bound.length))
    : 0;
  return Array.from({ length }, (_, index) =>
    isNumeric ? String(first + index).padStart(width, '0') : String.fromCharCode(first + index),
  );
}
