import { ANY, complementSet, createPerlSet, createRangeSet, type CharSet } from './char-set.ts';
import { getChildren, type Assertion, type Node } from './tree.ts';

const LINE_FEED = 0x0a;

export const TEXT_START: Assertion = { kind: 'assertion', source: '^', re2: '\\A', notAfter: ANY };
export const TEXT_END: Assertion = { kind: 'assertion', source: '$', re2: '\\z' };

// JavaScript's own `m` flag would also end lines at CR, U+2028 and U+2029.
export function createLineStart(crlf: boolean): Assertion {
  if (crlf) return { kind: 'assertion', source: '(?<=^|\\n|\\r(?!\\n))' };
  return { ...createNegativeLookbehind(complementSet(createRangeSet(LINE_FEED))), re2: '(?m:^)' };
}

export function createLineEnd(crlf: boolean): Assertion {
  if (crlf) return { kind: 'assertion', source: '(?=$|\\r|(?<!\\r)\\n)' };
  return { kind: 'assertion', source: '(?![^\\n])', re2: '(?m:$)' };
}

export function createNegativeLookbehind(set: CharSet): Assertion {
  return { kind: 'assertion', source: `(?<!${set.source})`, notAfter: set };
}

/** Returns the word boundary whose `name` follows the backslash: `b`, `B`, `<`, `b{start-half}` and so on. */
export function createWordAssertion(name: string, unicode: boolean): Assertion | undefined {
  const word = createPerlSet('w', unicode);
  const printLookarounds = (before: '=' | '!', after: '=' | '!'): string =>
    `(?<${before}${word.source})(?${after}${word.source})`;
  const kind = 'assertion';
  switch (name) {
    case 'b':
      return {
        kind,
        source: `(?:${printLookarounds('!', '=')}|${printLookarounds('=', '!')})`,
        re2: '\\b',
        unicode,
      };
    case 'B':
      return {
        kind,
        source: `(?:${printLookarounds('=', '=')}|${printLookarounds('!', '!')})`,
        re2: '\\B',
        unicode,
      };
    case '<':
    case 'b{start}':
      return { kind, source: printLookarounds('!', '='), notAfter: word };
    case '>':
    case 'b{end}':
      return { kind, source: printLookarounds('=', '!') };
    case 'b{start-half}':
      return createNegativeLookbehind(word);
    case 'b{end-half}':
      return { kind, source: `(?!${word.source})` };
    default:
      return undefined;
  }
}

/** Next to a word character, `\b` needs to test only the other side, which is many times faster. */
export function narrowBoundaries(parts: readonly Node[]): Node[] {
  return parts.map((part, index) => {
    if (part.kind !== 'assertion' || part.re2 !== '\\b' || !part.unicode) return part;
    if (hasWordAt(parts[index + 1], 0)) return { ...part, ...createWordAssertion('b{start-half}', true) };
    if (hasWordAt(parts[index - 1], -1)) return { ...part, ...createWordAssertion('b{end-half}', true) };
    return part;
  });
}

/** Whether every match of `node` starts (`edge` 0) or ends (`edge` -1) with a word character. */
function hasWordAt(node: Node | undefined, edge: 0 | -1): boolean {
  if (!node || (node.kind === 'repeat' && node.min === 0)) return false;
  if (node.kind === 'character') return node.set.isWordSubset === true;
  if (node.kind === 'alternation') return node.parts.every((part) => hasWordAt(part, edge));
  return hasWordAt(getChildren(node).at(edge), edge);
}
