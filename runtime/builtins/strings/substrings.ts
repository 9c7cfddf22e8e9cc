import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import { splitFields, type Splitter } from '../../values/field-list.ts';
import { detachSubstring, hasSurrogates } from '../../values/strings.ts';
import type { List, Value } from '../../values/value.ts';

/** V8 aborts the process if `split` returns more than about 134 million items. */
const MAX_SUBSTRING_COUNT = 100_000_000;

const LITERAL_SPLITTER: Splitter<string> = {
  splitAll: (text, delimiter) => text.split(delimiter),
  findField,
};

export function startsWith(prefix: Value, subject: Value, at: Site): boolean {
  return expectString(subject, at).startsWith(expectString(prefix, at));
}

export function endsWith(suffix: Value, subject: Value, at: Site): boolean {
  return expectString(subject, at).endsWith(expectString(suffix, at));
}

export function stringContains(part: Value, subject: Value, at: Site): boolean {
  return expectString(subject, at).includes(expectString(part, at));
}

export function stripPrefix(prefix: Value, subject: Value, at: Site): string {
  const affix = expectString(prefix, at);
  const text = expectString(subject, at);
  return text.startsWith(affix) ? detachSubstring(text.slice(affix.length), text) : text;
}

export function stripSuffix(suffix: Value, subject: Value, at: Site): string {
  const affix = expectString(suffix, at);
  const text = expectString(subject, at);
  return text.endsWith(affix) ? detachSubstring(text.slice(0, text.length - affix.length), text) : text;
}

export function stringSplit(separator: Value, subject: Value, at: Site): List {
  const delimiter = expectString(separator, at);
  const text = expectString(subject, at);
  if (text.length >= MAX_SUBSTRING_COUNT && countSubstrings(delimiter, text) > MAX_SUBSTRING_COUNT)
    throw createBuiltinFailure(at, 'the result would have more than 100,000,000 items');
  if (delimiter === '') return hasSurrogates(text) ? [...text] : text.split('');
  return splitFields(LITERAL_SPLITTER, text, delimiter);
}

function findField(text: string, delimiter: string, index: number): string | undefined {
  let start = 0;
  for (; index > 0; index--) {
    const offset = text.indexOf(delimiter, start);
    if (offset < 0) return undefined;
    start = offset + delimiter.length;
  }
  const end = text.indexOf(delimiter, start);
  return text.slice(start, end < 0 ? text.length : end);
}

function countSubstrings(delimiter: string, text: string): number {
  if (delimiter === '') return text.length;
  let count = 1;
  for (let offset = 0; (offset = text.indexOf(delimiter, offset)) >= 0; offset += delimiter.length) count++;
  return count;
}

export function stringReplace(from: Value, to: Value, subject: Value, at: Site): string {
  const searchText = expectSearchText(from, at);
  const replacement = expectString(to, at);
  const text = expectString(subject, at);
  const start = text.indexOf(searchText);
  const end = start + searchText.length;
  if (start < 0 || text.includes(searchText, end)) {
    throw createBuiltinFailure(
      at,
      `expected exactly 1 occurrence of '${searchText}', found ${countSubstrings(searchText, text) - 1}`,
      { hint: start < 0 ? undefined : 'include more of the text around it, or use `string-replace-all`' },
    );
  }
  return text.slice(0, start) + replacement + text.slice(end);
}

export function stringReplaceAll(from: Value, to: Value, subject: Value, at: Site): string {
  const searchText = expectSearchText(from, at);
  const replacement = expectString(to, at);
  const text = expectString(subject, at);
  // `replaceAll` expands `$&` and the like in a string, but not in the result of a function.
  return replacement.includes('$')
    ? text.replaceAll(searchText, () => replacement)
    : text.replaceAll(searchText, replacement);
}

function expectSearchText(from: Value, at: Site): string {
  if (from === '') throw createBuiltinFailure(at, "expected a non-empty `from`, got ''");
  return expectString(from, at);
}
