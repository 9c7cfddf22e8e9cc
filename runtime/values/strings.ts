// ral orders strings by code point. JavaScript's order, by UTF-16 unit, differs only for surrogates.

const SURROGATE = /[\ud800-\udfff]/;
const FIRST_SURROGATE = 0xd800;

export function hasSurrogates(text: string): boolean {
  return SURROGATE.test(text);
}

export function compareStrings(a: string, b: string): number {
  const commonLength = Math.min(a.length, b.length);
  for (let index = 0; index < commonLength; index++) {
    const x = a.charCodeAt(index);
    const y = b.charCodeAt(index);
    if (x === y) continue;
    return x < FIRST_SURROGATE ? x - y : a.codePointAt(index)! - b.codePointAt(index)!;
  }
  return a.length - b.length;
}

/** Sorts in place. */
export function sortStrings(strings: string[]): string[] {
  return strings.some(hasSurrogates) ? strings.sort(compareStrings) : strings.sort();
}

/** A substring of a shorter `source` cannot retain enough memory to justify a copy. */
const MAX_RETAINED_LENGTH = 256;
/** V8 copies a shorter substring itself. */
const MIN_SLICE_LENGTH = 13;

/** Returns `text` in storage of its own. V8 flattens the concatenation into a new string. */
export function copyString(text: string): string {
  return text.length < MIN_SLICE_LENGTH ? text : ` ${text}`.slice(1);
}

/** V8 represents a substring as a pointer into `source`. Copies `substring` if that would retain much more memory. */
export function detachSubstring(substring: string, source: string): string {
  const retainsExcessMemory = source.length > MAX_RETAINED_LENGTH && source.length > 4 * substring.length;
  return retainsExcessMemory ? copyString(substring) : substring;
}

export function detachSubstrings(substrings: string[], source: string): string[] {
  if (source.length <= MAX_RETAINED_LENGTH) return substrings;
  return substrings.map((substring) => detachSubstring(substring, source));
}
