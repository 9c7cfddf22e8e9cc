import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

// Each quoting style excludes the characters that some shell interprets in it, as in bash's history expansion and fish's escapes.
const UNQUOTED = /[\w+\-./:@\]]*/y;
const SINGLE_QUOTED = /\^?[^'\\^]*/y;
const DOUBLE_QUOTED = /[^$`!^]*/y;

export function shellQuote(subject: Value, at: Site): string {
  const text = expectString(subject, at);
  if (text.includes('\0')) throw createBuiltinFailure(at, 'a shell argument cannot contain a NUL');
  let quoted = '';
  for (let start = 0; start < text.length;) {
    const bareEnd = findMatchEnd(UNQUOTED, text, start);
    const singleQuotedEnd = findMatchEnd(SINGLE_QUOTED, text, start);
    const end = Math.max(singleQuotedEnd, findMatchEnd(DOUBLE_QUOTED, text, start));
    const chunk = text.slice(start, end);
    if (end === bareEnd) quoted += chunk;
    else quoted += end === singleQuotedEnd ? `'${chunk}'` : `"${chunk.replace(/["\\]/g, '\\$&')}"`;
    start = end;
  }
  return quoted || "''";
}

function findMatchEnd(regex: RegExp, text: string, start: number): number {
  regex.lastIndex = start;
  regex.test(text);
  return regex.lastIndex;
}

/** Includes a line continuation, which starts no argument. */
const SEPARATOR = /(?:[ \t\n]+|\\\n|#[^\n]*)*/y;
const SEGMENT = /([^ \t\n'"\\]+)|'([^']*)'|\\([^])|"([^"\\]*(?:\\[^][^"\\]*)*)"/y;

export function shellSplit(subject: Value, at: Site): string[] {
  const text = expectString(subject, at);
  const args: string[] = [];
  for (let offset = 0; (offset = findMatchEnd(SEPARATOR, text, offset)) < text.length;) {
    let argument = '';
    SEGMENT.lastIndex = offset;
    for (let segment; (segment = SEGMENT.exec(text)); offset = SEGMENT.lastIndex)
      argument += unquoteSegment(segment);
    const nextCharacter = text[offset] ?? ' ';
    if (!' \t\n'.includes(nextCharacter)) {
      const cause = nextCharacter === '\\' ? 'it ends in a backslash' : `unterminated ${nextCharacter} quote`;
      throw createBuiltinFailure(at, `cannot split the text into arguments: ${cause}`);
    }
    args.push(argument);
  }
  return args;
}

function unquoteSegment([, bare, single, escaped, double]: RegExpExecArray): string {
  if (escaped !== undefined) return escaped === '\n' ? '' : escaped;
  return bare ?? single ?? double!.replace(/\\(?:([$`"\\])|\n)/g, '$1');
}
