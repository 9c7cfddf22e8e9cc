import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import { splitFields, type Splitter } from '../../values/field-list.ts';
import type { List, Value } from '../../values/value.ts';
import { WORD } from './whitespace.ts';

/** The expression at index N matches what precedes word N. Its classes are disjoint, so it takes linear time. */
const prefixExpressions: RegExp[] = [];
const STICKY_WORD = /* @__PURE__ */ (() => new RegExp(WORD.source, 'y'))();

const WORD_SPLITTER: Splitter<null> = {
  splitAll: (text) => text.match(WORD) ?? [],
  findField: findWord,
};

export function words(text: Value, at: Site): List {
  return splitFields(WORD_SPLITTER, expectString(text, at), null);
}

/** Uses `test` and `lastIndex`, because `exec` allocates an array and a string for the whole match. */
function findWord(text: string, _delimiter: null, index: number): string | undefined {
  const prefix = (prefixExpressions[index] ??= createPrefixExpression(index));
  prefix.lastIndex = 0;
  if (!prefix.test(text)) return undefined;
  STICKY_WORD.lastIndex = prefix.lastIndex;
  return STICKY_WORD.test(text) ? text.slice(prefix.lastIndex, STICKY_WORD.lastIndex) : undefined;
}

function createPrefixExpression(index: number): RegExp {
  const word = WORD.source;
  const gap = word.replace('[^', '[');
  return new RegExp(`(?:${gap})?${(word + gap).repeat(index)}`, 'y');
}
