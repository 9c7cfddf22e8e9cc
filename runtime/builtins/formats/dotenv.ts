import { createOrderedMap } from '../../values/map.ts';
import type { RalMap } from '../../values/value.ts';
import loadDotenv from './load-dotenv.ts';
import type { Source } from './source.ts';

const TRIVIA = /\s*(?:#[^\n]*)?/y;
const NAME = /(?:export[ \t]+)?([\w.-]+)(?:[ \t]*=|:[ \t])[ \t]*/y;
const END_OF_VALUE = /[ \t]*(?:[#\n]|$)/y;
const UNQUOTED_VALUE = /[^#\n]*/y;

/**
 * The dotenv package unquotes the values. It skips malformed lines and reorders or drops some names, so it
 * receives only validated assignments, named by their indexes.
 */
export function parseDotenv(source: Source): RalMap {
  const { text } = source;
  const names = new Set<string>();
  let assignments = '';
  for (let offset = skipTrivia(text, 0); offset < text.length;) {
    NAME.lastIndex = offset;
    const name = NAME.exec(text)?.[1];
    if (name === undefined)
      throw source.createFailure('expected NAME=VALUE', offset, 'quote a value that spans several lines');
    if (names.has(name)) throw source.createDuplicateKeyFailure(name, offset);
    const valueEnd = findValueEnd(source, NAME.lastIndex);
    assignments += `${names.size}=${text.slice(NAME.lastIndex, valueEnd)}\n`;
    names.add(name);
    offset = skipTrivia(text, valueEnd);
  }
  const values = loadDotenv().parse(assignments, { fast: true });
  return createOrderedMap([...names], (_, index) => values[index]!);
}

function skipTrivia(text: string, offset: number): number {
  for (TRIVIA.lastIndex = offset; TRIVIA.test(text) && TRIVIA.lastIndex > offset;) offset = TRIVIA.lastIndex;
  return offset;
}

function findValueEnd(source: Source, start: number): number {
  const { text } = source;
  if (/["'`]/.test(text.charAt(start))) return findQuotedValueEnd(source, start);
  UNQUOTED_VALUE.lastIndex = start;
  UNQUOTED_VALUE.test(text);
  const end = UNQUOTED_VALUE.lastIndex;
  if (text[end] !== '#' || /[ \t]/.test(text[end - 1]!)) return end;
  const hint =
    "dotenv starts a comment there, and a shell does not: quote the value, or put a space before '#'";
  throw source.createFailure("ambiguous '#' in an unquoted value", end, hint);
}

/** As in dotenv, the closing quote is the last one before `END_OF_VALUE`, up to the first unescaped one. */
function findQuotedValueEnd(source: Source, start: number): number {
  const { text } = source;
  let end: number | undefined;
  for (let offset = start; (offset = text.indexOf(text[start]!, offset + 1)) >= 0;) {
    END_OF_VALUE.lastIndex = offset + 1;
    if (END_OF_VALUE.test(text)) end = offset + 1;
    if (text[offset - 1] !== '\\') break;
  }
  if (end !== undefined) return end;
  throw source.createFailure('unclosed quote, or text after the closing quote, in the value', start);
}
