import {
  createLineEnd,
  createLineStart,
  narrowBoundaries,
  TEXT_END,
  TEXT_START,
  createWordAssertion,
} from './assertions.ts';
import { ANY, complementSet, createRangeSet, unionSets, type CharSet } from './char-set.ts';
import { parseClass, parseEscape, toCharSet } from './parse-class.ts';
import { PatternError } from './regex.ts';
import { checkNesting, Scanner } from './scanner.ts';
import type { Node, Pattern } from './tree.ts';

type Groups = (string | null)[];

const COUNT_LIMIT = 100_000;

/** Parses `text` in the syntax of Rust's `regex` crate. Throws a `PatternError` if it is invalid. */
export function parsePattern(text: string): Pattern {
  const scanner = new Scanner(text);
  const groups: Groups = [null];
  const root = parseAlternation(scanner, groups, 0);
  if (scanner.consumeCharacter()) throw new PatternError('unopened group; write \\) for a parenthesis');
  return { root, groups };
}

function parseAlternation(scanner: Scanner, groups: Groups, depth: number): Node {
  checkNesting(depth);
  const parts: Node[] = [];
  do parts.push(parseSequence(scanner, groups, depth));
  while (scanner.consumeToken(/\|/y));
  return parts.length === 1 ? parts[0]! : { kind: 'alternation', parts };
}

function parseSequence(scanner: Scanner, groups: Groups, depth: number): Node {
  const parts: Node[] = [];
  while (!scanner.peekToken(/[|)]|$/y)) {
    const flags = scanner.consumeMatch(/\(\?([a-zA-Z-]+)\)/y);
    if (flags) setFlags(scanner, flags[1]!);
    else parts.push(parseRepeats(scanner, parseAtom(scanner, groups, depth), depth));
  }
  return parts.length === 1 ? parts[0]! : { kind: 'sequence', parts: narrowBoundaries(parts) };
}

function parseRepeats(scanner: Scanner, body: Node, depth: number): Node {
  const operator = scanner.consumeToken(/[*+?{]/y)?.[0];
  if (operator === undefined) return body;
  checkNesting(depth + 1);
  const [min, max] =
    operator === '{' ? parseCount(scanner) : [operator === '+' ? 1 : 0, operator === '?' ? 1 : Infinity];
  const greedy = (scanner.consumeToken(/\?/y) !== null) === scanner.hasFlag('U');
  return parseRepeats(scanner, { kind: 'repeat', body, min, max, greedy }, depth + 1);
}

function parseCount(scanner: Scanner): [min: number, max: number] {
  const [, low, comma, high] = scanner.consumeMatch(/\s*(\d+)\s*(?:(,)\s*(?:(\d+)\s*)?)?\}/y) ?? [];
  if (low === undefined)
    throw new PatternError('invalid repetition count: expected {2}, {2,} or {2,5}; write \\{ for a brace');
  const min = Number(low);
  const max = Number(high ?? low);
  if (min > max) throw new PatternError(`the minimum count ${min} exceeds its maximum ${max}`);
  if (max > COUNT_LIMIT) throw new PatternError(`a repetition count must not exceed ${COUNT_LIMIT}`);
  return [min, comma && high === undefined ? Infinity : max];
}

function parseAtom(scanner: Scanner, groups: Groups, depth: number): Node {
  const character = scanner.consumeCharacter()!;
  switch (character) {
    case '(':
      return parseGroup(scanner, groups, depth + 1);
    case '[':
      return createCharacterNode(parseClass(scanner, depth + 1));
    case '.':
      return createCharacterNode(
        scanner.hasFlag('s') ? ANY : complementSet(createLineBreakSet(scanner.hasFlag('R'))),
      );
    case '^':
      return scanner.hasFlag('m') ? createLineStart(scanner.hasFlag('R')) : TEXT_START;
    case '$':
      return scanner.hasFlag('m') ? createLineEnd(scanner.hasFlag('R')) : TEXT_END;
    case '\\':
      return parseAssertion(scanner) ?? createCharacterNode(toCharSet(scanner, parseEscape(scanner)));
    case '*':
    case '+':
    case '?':
    case '{':
      throw new PatternError(`${character} has nothing to repeat; write \\${character} for the character`);
    default:
      return createCharacterNode(toCharSet(scanner, character.codePointAt(0)!));
  }
}

function createCharacterNode(set: CharSet): Node {
  return { kind: 'character', set };
}

function createLineBreakSet(crlf: boolean): CharSet {
  return unionSets([...(crlf ? '\r\n' : '\n')].map((character) => createRangeSet(character.charCodeAt(0))));
}

function parseAssertion(scanner: Scanner): Node | undefined {
  const name = scanner.consumeMatch(/b\{[a-z-]+\}|[AzbB<>]/y)?.[0];
  if (name === undefined) return undefined;
  const assertion =
    name === 'A' ? TEXT_START : name === 'z' ? TEXT_END : createWordAssertion(name, scanner.hasFlag('u'));
  if (!assertion) throw new PatternError(`unrecognized word boundary \\${name}`);
  return assertion;
}

function parseGroup(scanner: Scanner, groups: Groups, depth: number): Node {
  if (scanner.consumeMatch(/\?<?[=!]/y))
    throw new PatternError('look-ahead and look-behind are not supported');
  const outerFlags = scanner.flags;
  const flags = scanner.consumeMatch(/\?([a-zA-Z-]*):/y);
  if (flags) setFlags(scanner, flags[1]!);
  else groups.push(scanner.consumeMatch(/\?/y) ? parseGroupName(scanner, groups) : null);
  const body = parseAlternation(scanner, groups, depth);
  if (!scanner.consumeCharacter()) throw new PatternError('unclosed group');
  scanner.flags = outerFlags;
  return flags ? body : { kind: 'capture', body };
}

function parseGroupName(scanner: Scanner, groups: Groups): string {
  const name = scanner.consumeMatch(/P?<([^>]*)>/y)?.[1];
  if (name === undefined) throw new PatternError('(? must begin (?:…), (?flags) or (?<name>…)');
  if (!/^[_\p{L}][_.[\]\p{L}\p{N}]*$/u.test(name)) throw new PatternError(`invalid group name '${name}'`);
  if (groups.includes(name)) throw new PatternError(`duplicate group name '${name}'`);
  return name;
}

function setFlags(scanner: Scanner, text: string): void {
  const [, enabledFlags, disabledFlags = ''] = /^([imsxUuR]*)(?:-([imsxUuR]+))?$/.exec(text) ?? [];
  if (enabledFlags === undefined)
    throw new PatternError(`unrecognized flags '${text}'; the flags are imsxUuR`);
  if (new Set(text).size < text.length) throw new PatternError(`duplicate flag in '${text}'`);
  scanner.flags = [...new Set(scanner.flags + enabledFlags)]
    .filter((flag) => !disabledFlags.includes(flag))
    .join('');
}
