import {
  complementSet,
  foldCase,
  createPerlSet,
  findPosixSet,
  findPropertySet,
  createRangeSet,
  intersectSets,
  unionSets,
  type CharSet,
} from './char-set.ts';
import { PatternError } from './regex.ts';
import { checkNesting, type Scanner } from './scanner.ts';

const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };

function applyCaseFlag(scanner: Scanner, set: CharSet): CharSet {
  return scanner.hasFlag('i') ? foldCase(set, scanner.hasFlag('u')) : set;
}

/** Returns the set for `item`, a class or a code point, under the current flags. */
export function toCharSet(scanner: Scanner, item: CharSet | number): CharSet {
  return typeof item === 'number' ? applyCaseFlag(scanner, createRangeSet(item)) : item;
}

/** Parses the text after a backslash. Returns a class, or the code point of one character. */
export function parseEscape(scanner: Scanner): CharSet | number {
  const hex = scanner.consumeMatch(
    /[xuU]\{([\da-fA-F]+)\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})/y,
  );
  if (hex) return checkScalarValue(parseInt(hex.slice(1).join(''), 16));
  const letter = scanner.consumeMatch(/[^]/uy)?.[0];
  if (letter === undefined) throw new PatternError('the pattern ends in a backslash');
  if ('dsw'.includes(letter)) return createPerlSet(letter, scanner.hasFlag('u'));
  if ('DSW'.includes(letter)) return complementSet(createPerlSet(letter.toLowerCase(), scanner.hasFlag('u')));
  if ('pP'.includes(letter)) return parseProperty(scanner, letter === 'P');
  if ('xuU'.includes(letter)) throw new PatternError(`\\${letter} needs hexadecimal digits`);
  if (/\d/.test(letter)) throw new PatternError('backreferences are not supported');
  const code = /[a-zA-Z<>\x80-\uffff]/.test(letter) ? CONTROL_ESCAPES[letter] : letter.charCodeAt(0);
  if (code === undefined) throw new PatternError(`unrecognized escape sequence \\${letter}`);
  return code;
}

function checkScalarValue(code: number): number {
  if (code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return code;
  throw new PatternError(`${code.toString(16).toUpperCase()} is not a Unicode scalar value`);
}

function parseProperty(scanner: Scanner, negated: boolean): CharSet {
  const query =
    scanner
      .consumeMatch(/\{([^}]*)\}|([^{])/uy)
      ?.slice(1)
      .join('') ?? '';
  const set = findPropertySet(query.replace('!=', '='));
  if (!set) throw new PatternError(`Unicode property '${query}' not found`);
  return negated === query.includes('!=')
    ? applyCaseFlag(scanner, set)
    : complementSet(applyCaseFlag(scanner, set));
}

/** Parses a bracketed class, starting after its `[`. */
export function parseClass(scanner: Scanner, depth: number): CharSet {
  checkNesting(depth);
  const negated = scanner.consumeToken(/\^/y);
  // A leading `]`, or leading hyphens, are literal.
  const leadingLiteral = scanner.consumeToken(/\]|-+/y);
  let set = parseItems(
    scanner,
    leadingLiteral ? [createRangeSet(leadingLiteral[0].charCodeAt(0))] : [],
    depth,
  );
  for (let operator; (operator = scanner.consumeToken(/&&|--|~~/y));) {
    checkNesting(++depth);
    const right = parseItems(scanner, [], depth);
    if (operator[0] === '&&') set = intersectSets(set, right);
    else if (operator[0] === '--') set = intersectSets(set, complementSet(right));
    else set = createSymmetricDifference(set, right);
  }
  scanner.consumeCharacter();
  return negated ? complementSet(set) : set;
}

/** Each operand of `~~` is printed twice, so the source of a chain of them grows exponentially. */
const OPERAND_SIZE_LIMIT = 100_000;

function createSymmetricDifference(left: CharSet, right: CharSet): CharSet {
  const union = unionSets([left, right]);
  if (union.source.length > OPERAND_SIZE_LIMIT) throw new PatternError('a character class is too large');
  return intersectSets(union, complementSet(intersectSets(left, right)));
}

function parseItems(scanner: Scanner, sets: CharSet[], depth: number): CharSet {
  while (!scanner.peekToken(/\]|&&|--|~~/y)) {
    sets.push(scanner.consumeMatch(/\[/y) ? parseNestedClass(scanner, depth + 1) : parseRange(scanner));
  }
  return unionSets(sets);
}

function parseNestedClass(scanner: Scanner, depth: number): CharSet {
  const named = scanner.consumeMatch(/:(\^?)([a-z]+):\]/y);
  if (!named) return parseClass(scanner, depth);
  const [, negated, name] = named;
  const namedSet = findPosixSet(name!);
  // Rust reads an unknown name as a nested class of its letters.
  if (!namedSet)
    return unionSets([...`:${negated}${name}`].map((letter) => toCharSet(scanner, letter.charCodeAt(0))));
  return negated ? complementSet(applyCaseFlag(scanner, namedSet)) : applyCaseFlag(scanner, namedSet);
}

function parseRange(scanner: Scanner): CharSet {
  const first = parseMember(scanner);
  if (!scanner.consumeToken(/-(?![\]-])/y)) return toCharSet(scanner, first);
  const last = parseMember(scanner);
  if (typeof first !== 'number' || typeof last !== 'number') {
    throw new PatternError('the bounds of a range must be two single characters; write \\- for a hyphen');
  }
  if (first > last) throw new PatternError('the start of a range exceeds its end');
  return applyCaseFlag(scanner, createRangeSet(first, last));
}

function parseMember(scanner: Scanner): CharSet | number {
  const character = scanner.consumeCharacter();
  if (character === undefined) throw new PatternError('unclosed character class');
  return character === '\\' ? parseEscape(scanner) : character.codePointAt(0)!;
}
