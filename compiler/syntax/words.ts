/** Character classes for words and names, and the values of bare words. */
import type { Literal, ScopeKeyword } from './ast.ts';

const SCOPE_KEYWORDS: readonly string[] = ['try', 'guard', 'within', 'grant', 'audit'];

export const RESERVED_WORDS: ReadonlySet<string> = new Set([
  ...['if', 'elsif', 'else', 'let', 'return', 'case', 'true', 'false', 'unit'],
  ...SCOPE_KEYWORDS,
]);

export function isScopeKeyword(word: string): word is ScopeKeyword {
  return SCOPE_KEYWORDS.includes(word);
}

/** Builds a lookup table with 1 for each ASCII code that the character class `members` matches. */
export function createAsciiTable(members: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(members.test(String.fromCharCode(code))));
}

const NAME_STARTS = createAsciiTable(/[A-Za-z_]/);
const NAME_CHARACTERS = createAsciiTable(/[\w-]/);

/** Greater than every UTF-16 code unit. */
export const END_OF_TEXT = 0x10000;

/** Like `charCodeAt`, which V8 stops inlining after its first read past the end of a string. */
export function getCodeUnit(text: string, offset: number): number {
  return offset < text.length ? text.charCodeAt(offset) : END_OF_TEXT;
}

// In these predicates `code` is a result of `getCodeUnit`.

export function isNameStart(code: number): boolean {
  return code < 128 && NAME_STARTS[code] === 1;
}

export function isNameCharacter(code: number): boolean {
  return code < 128 && NAME_CHARACTERS[code] === 1;
}

/** Whether `code` is in the table `stops`, or is the end of the text. */
export function isStop(code: number, stops: Uint8Array): boolean {
  return code < 128 ? stops[code] === 1 : code === END_OF_TEXT;
}

export function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Returns the end offset of the name at `start`, or `start` if there is no name. */
export function findNameEnd(text: string, start: number): number {
  if (!isNameStart(getCodeUnit(text, start))) return start;
  let end = start + 1;
  while (isNameCharacter(getCodeUnit(text, end))) end++;
  return end;
}

export function isName(text: string): boolean {
  return text !== '' && findNameEnd(text, 0) === text.length;
}

const INTEGER = /^[+-]?0*(?:[1-9]\d{0,18})?(?<=\d)$/;
const DECIMAL = /^[+-]?(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?$/;

/** The value of a bare word in a value position (§4.1): a constant, a number in range, or its own text. */
export function getWordValue(text: string): Literal['value'] {
  if (isNameStart(getCodeUnit(text, 0))) {
    if (text === 'unit') return null;
    return text === 'true' || text === 'false' ? text === 'true' : text;
  }
  if (INTEGER.test(text)) {
    const value = BigInt(text);
    return BigInt.asIntN(64, value) === value ? value : text;
  }
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Formats `text` as a single-quoted ral string, with `#` fences if it contains a quote. */
export function quoteString(text: string): string {
  let fence = text.includes("'") ? '#' : '';
  while (fence && text.includes(`'${fence}`)) fence += '#';
  return `${fence}'${text}'${fence}`;
}
