import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import { detachSubstring } from '../../values/strings.ts';
import type { Value } from '../../values/value.ts';
import { isWhitespace } from './whitespace.ts';

const BYTE_ORDER_MARK = 0xfeff;

export function trim(subject: Value, at: Site): string {
  const text = expectString(subject, at);
  return detachSubstring(text.slice(findContentStart(text), findContentEnd(text)), text);
}

export function trimStart(subject: Value, at: Site): string {
  const text = expectString(subject, at);
  return detachSubstring(text.slice(findContentStart(text)), text);
}

export function trimEnd(subject: Value, at: Site): string {
  const text = expectString(subject, at);
  return detachSubstring(text.slice(0, findContentEnd(text)), text);
}

function findContentStart(text: string): number {
  let start = 0;
  while (start < text.length && isTrimmed(text.charCodeAt(start))) start++;
  return start;
}

function findContentEnd(text: string): number {
  let end = text.length;
  while (end > 0 && isTrimmed(text.charCodeAt(end - 1))) end--;
  return end;
}

function isTrimmed(code: number): boolean {
  return isWhitespace(code) || code === BYTE_ORDER_MARK;
}
