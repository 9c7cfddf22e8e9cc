import { memoize } from '../../../base/memoize.ts';

/** A set of characters, as JavaScript source (for the `u` flag) that matches exactly one of them. */
export interface CharSet {
  readonly source: string;
  /** The same set as the contents of a bracketed class, if it can be expressed as one. */
  readonly items?: string;
  /** False if the membership of a non-ASCII character depends only on whether it is `\d`, `\s` or `\w`. */
  readonly isUnicodeSpecific: boolean;
  /** True if the set is known to be a subset of Unicode's `\w`. */
  readonly isWordSubset?: boolean | undefined;
}

const LAST_ASCII = 0x7f;
/** The end of Adlam, the last script that has case. */
const LAST_CASED = 0x1e943;

function createClassSet(items: string, isUnicodeSpecific = false): CharSet {
  return { source: `[${items}]`, items, isUnicodeSpecific };
}

export function escapeCodePoint(codePoint: number): string {
  return `\\u{${codePoint.toString(16)}}`;
}

export function createRangeSet(first: number, last = first): CharSet {
  const items = escapeCodePoint(first) + (first === last ? '' : `-${escapeCodePoint(last)}`);
  const bounds = String.fromCodePoint(first, last);
  return {
    ...createClassSet(items, last > LAST_ASCII),
    isWordSubset: /^(?:[a-z]+|[A-Z]+|\d+|_+)$/.test(bounds),
  };
}

export const ANY: CharSet = { source: '[^]', isUnicodeSpecific: false };

const UNICODE_CLASSES: Readonly<Record<string, string>> = {
  d: '\\p{Nd}',
  s: '\\p{White_Space}',
  w: '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}',
};

/** Returns the set `\d`, `\s` or `\w` that `letter` names. */
export function createPerlSet(letter: string, unicode: boolean): CharSet {
  const ascii = letter === 's' ? POSIX_CLASSES.space! : `\\${letter}`;
  return { ...createClassSet(unicode ? UNICODE_CLASSES[letter]! : ascii), isWordSubset: letter !== 's' };
}

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\x00-\\x7f',
  blank: '\\t ',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
};

export function findPosixSet(name: string): CharSet | undefined {
  return Object.hasOwn(POSIX_CLASSES, name) ? createClassSet(POSIX_CLASSES[name]!) : undefined;
}

/**
 * `\p{…}`. Rust matches property names loosely and JavaScript exactly, so the likely variants of `query` are
 * tried.
 */
export function findPropertySet(query: string): CharSet | undefined {
  const [, key, value] = /^(?:([\w -]+)[=:])?(?:[iI]s[ _-]?)?([\w -]+)$/.exec(query) ?? [];
  if (value === undefined) return undefined;
  const prefixes = key === undefined ? ['', 'sc='] : listNameVariants(key).map((name) => `${name}=`);
  return prefixes
    .flatMap((prefix) => listNameVariants(value).map((name) => createClassSet(`\\p{${prefix}${name}}`, true)))
    .find(isValidSet);
}

function listNameVariants(name: string): string[] {
  const words = name.trim().split(/[ _-]+|(?<=[a-z])(?=[A-Z])/);
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase());
  const joined = words.join('_');
  return [name.trim(), capitalized.join('_'), joined.toUpperCase(), joined.toLowerCase()];
}

function isValidSet({ source }: CharSet): boolean {
  try {
    new RegExp(source, 'u');
    return true;
  } catch {
    return false;
  }
}

export function complementSet({ source, items, isUnicodeSpecific }: CharSet): CharSet {
  return { source: items === undefined ? `(?:(?!${source})[^])` : `[^${items}]`, isUnicodeSpecific };
}

export function unionSets(sets: readonly CharSet[]): CharSet {
  if (sets.length === 1) return sets[0]!;
  const isUnicodeSpecific = sets.some((set) => set.isUnicodeSpecific);
  if (sets.every((set) => set.items !== undefined)) {
    const isWordSubset = sets.every((set) => set.isWordSubset);
    return { ...createClassSet(sets.map((set) => set.items).join(''), isUnicodeSpecific), isWordSubset };
  }
  // A lookahead is atomic, so overlapping alternatives cause no backtracking.
  return { source: `(?:(?=${sets.map((set) => set.source).join('|')})[^])`, isUnicodeSpecific };
}

export function intersectSets(left: CharSet, right: CharSet): CharSet {
  return {
    source: `(?:(?=${right.source})${left.source})`,
    isUnicodeSpecific: left.isUnicodeSpecific || right.isUnicodeSpecific,
  };
}

/** Returns every Unicode scalar value up to `last`, in order. */
export function listCharactersUpTo(last: number): string {
  const BATCH_SIZE = 0x800;
  let text = '';
  for (let start = 0; start <= last; start += BATCH_SIZE) {
    if (start === 0xd800) continue;
    const batch: number[] = [];
    for (let code = start; code < start + BATCH_SIZE && code <= last; code++) batch.push(code);
    text += String.fromCodePoint(...batch);
  }
  return text;
}

/** The Kelvin sign and the long s: the only non-ASCII characters that case-fold to ASCII. */
export const ASCII_FOLDING_CHARACTERS = '\u212a\u017f';
const ASCII_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

const getCasedCharacters = /* @__PURE__ */ memoize(() =>
  listCharactersUpTo(LAST_CASED).replace(/[^\p{Cased}\p{CWCM}]+/gu, ''),
);

/** Adds the case variants of the members of `set`. Node 20 cannot ignore case in only a part of a pattern. */
export function foldCase(set: CharSet, unicode: boolean): CharSet {
  let candidates = unicode ? ASCII_LETTERS + ASCII_FOLDING_CHARACTERS : ASCII_LETTERS;
  if (unicode && set.isUnicodeSpecific) candidates = getCasedCharacters();
  const caseVariants = candidates.match(new RegExp(set.source, 'giu'));
  return caseVariants
    ? unionSets([set, { ...createClassSet(caseVariants.join('')), isWordSubset: set.isWordSubset }])
    : set;
}
