import type { RE2JS } from 're2js';
import loadRe2js from './load-re2js.ts';
import { memoize } from '../../../base/memoize.ts';
import { listCharactersUpTo, type CharSet } from './char-set.ts';
import type { Engine, Match, Search } from './engine.ts';
import { MarkedText } from './marked-text.ts';
import { PatternError } from './regex.ts';
import { someNode, printNode, printQuantifier, type Node, type Pattern, type Repeat } from './tree.ts';

/** RE2 rejects a larger repetition count. */
const COUNT_LIMIT = 1000;

export function createLinearEngine(pattern: Pattern): Engine {
  const getAsciiEngine = memoize(() => buildEngine(pattern, true));
  const getUnicodeEngine = memoize(() => buildEngine(pattern, false));
  return (text) => (/[\x80-\uffff]/.test(text) ? getUnicodeEngine() : getAsciiEngine())(text);
}

function buildEngine({ root, groups }: Pattern, isAscii: boolean): Engine {
  const needsMarkers = someNode(
    root,
    (node) => node.kind === 'assertion' && (!node.re2 || (!isAscii && !!node.unicode)),
  );
  const marked = needsMarkers ? new MarkedText(root) : undefined;
  const printTree = (tree: Node): string =>
    printNode(tree, (node) => {
      if (node.kind === 'repeat') return printRepeat(node, printTree(node.body));
      if (node.kind === 'assertion') return marked ? marked.printMarkerClass(node) : node.re2!;
      return (marked ? marked.skipMarkersSource : '') + printSet(node.set, isAscii);
    });
  const program = compileWithRe2(printTree(root));
  const engine: Engine = (text) => createSearch(program, groups.length, text);
  return marked ? marked.wrapEngine(engine, groups.length) : engine;
}

function compileWithRe2(source: string): RE2JS {
  const { RE2JS, RE2JSException } = loadRe2js();
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new PatternError(
      `it is too large; the product of nested repetition counts must not exceed ${COUNT_LIMIT}`,
    );
  }
}

function createSearch(program: RE2JS, groupCount: number, text: string): Search {
  const matcher = program.matcher(text);
  return (from) => {
    if (!matcher.find(from)) return null;
    const match: Match & Record<number, string | undefined> = { index: matcher.start(), 0: matcher.group()! };
    for (let group = 1; group < groupCount; group++) match[group] = matcher.group(group) ?? undefined;
    return match;
  };
}

function printRepeat(repeat: Repeat, body: string): string {
  const { min, max } = repeat;
  const isWithinLimit = (max === Infinity ? min : max) <= COUNT_LIMIT;
  if (isWithinLimit || someNode(repeat, ({ kind }) => kind === 'capture'))
    return `(?:${body})${printQuantifier(repeat)}`;
  const firstMin = Math.min(min, COUNT_LIMIT);
  return (
    printRepeat({ ...repeat, min: firstMin, max: COUNT_LIMIT }, body) +
    printRepeat({ ...repeat, min: min - firstMin, max: max - COUNT_LIMIT }, body)
  );
}

const getAsciiCharacters = /* @__PURE__ */ memoize(() => listCharactersUpTo(0x7f));
const getAllCharacters = /* @__PURE__ */ memoize(() => listCharactersUpTo(0x10ffff));
const unicodeClassCache = /* @__PURE__ */ new Map<string, string>();

/** RE2 has neither Rust's classes nor its set operators, so a set is printed as explicit code point ranges. */
function printSet({ source }: CharSet, isAscii: boolean): string {
  const isPlainList = /^\[(?:\\u\{\w+\}|\p{L})+\]$/u.test(source);
  if (isPlainList) return source.replaceAll('\\u', '\\x');
  if (isAscii) return printRanges(getAsciiCharacters(), source);
  if (!unicodeClassCache.has(source)) unicodeClassCache.set(source, printRanges(getAllCharacters(), source));
  return unicodeClassCache.get(source)!;
}

function printRanges(characters: string, source: string): string {
  const escapeCharacter = (character: string): string => `\\x{${character.codePointAt(0)!.toString(16)}}`;
  let ranges = '';
  // No range may include the surrogates, which `MarkedText` uses as markers.
  for (const half of characters.split(/(?=\ue000)/)) {
    for (const [run] of half.matchAll(new RegExp(`${source}+`, 'gu'))) {
      ranges += `${escapeCharacter(run)}-${escapeCharacter([...run.slice(-2)].at(-1)!)}`;
    }
  }
  return ranges === '' ? '[^\\x00-\\x{10ffff}]' : `[${ranges}]`;
}
