import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import { detachSubstring, detachSubstrings } from '../../values/strings.ts';
import type { Value } from '../../values/value.ts';
import { getRegex } from './engine/patterns.ts';
import { PatternError, type Regex } from './engine/regex.ts';
import { Replacement } from './engine/replacement.ts';

const lastReplacements = /* @__PURE__ */ new WeakMap<Regex, Replacement>();

/** The engines compile lazily, so `action` may also throw for an invalid `pattern`. */
function withRegex<T>(
  pattern: Value,
  subject: Value,
  at: Site,
  action: (regex: Regex, text: string) => T,
): T {
  const source = expectString(pattern, at);
  try {
    return action(getRegex(source), expectString(subject, at));
  } catch (error) {
    if (error instanceof PatternError)
      throw createBuiltinFailure(at, `cannot compile the regex '${source}': ${error.message}`);
    if (error instanceof SyntaxError)
      throw createBuiltinFailure(at, `cannot compile the regex '${source}': it is too large`);
    if (error instanceof RangeError) {
      throw createBuiltinFailure(at, `the text is too long for pattern '${source}'`, {
        hint: 'one match can repeat a few million times; process the text line by line, as with `fold-lines`',
      });
    }
    throw error;
  }
}

export function reMatch(pattern: Value, subject: Value, at: Site): boolean {
  return withRegex(pattern, subject, at, hasMatch);
}

function hasMatch(regex: Regex, text: string): boolean {
  return regex.getNativeExpression(text)?.test(text) ?? regex.search(text)(0) !== null;
}

export function reFindMatch(pattern: Value, subject: Value, at: Site): string {
  const match = withRegex(pattern, subject, at, (regex, text) => regex.search(text)(0));
  if (!match) throw createMismatchFailure(pattern, at);
  return detachSubstring(match[0], subject as string);
}

export function reFindGroups(pattern: Value, subject: Value, at: Site): string[] {
  const groups = withRegex(pattern, subject, at, findGroups);
  if (!groups) throw createMismatchFailure(pattern, at);
  return detachSubstrings(groups, subject as string);
}

function findGroups(regex: Regex, text: string): string[] | undefined {
  const match = regex.getNativeExpression(text)?.exec(text) ?? regex.search(text)(0);
  if (!match) return undefined;
  const groups = new Array<string>(regex.groups.length - 1);
  for (let index = 0; index < groups.length; index++) groups[index] = match[index + 1] ?? '';
  return groups;
}

function createMismatchFailure(pattern: Value, at: Site): Failure {
  return createBuiltinFailure(at, `the text does not match the regex '${expectString(pattern, at)}'`);
}

export function reFindMatches(pattern: Value, subject: Value, at: Site): string[] {
  return detachSubstrings(withRegex(pattern, subject, at, findAllMatches), subject as string);
}

function findAllMatches(regex: Regex, text: string): string[] {
  const expression = regex.getNativeExpression(text);
  if (expression) return text.match(expression) ?? [];
  const found: string[] = [];
  regex.forEachMatch(text, (match) => found.push(match[0]));
  return found;
}

export function reSplit(pattern: Value, subject: Value, at: Site): string[] {
  return detachSubstrings(withRegex(pattern, subject, at, splitAtMatches), subject as string);
}

function splitAtMatches(regex: Regex, text: string): string[] {
  // JavaScript's `split` would include the captured groups in its result.
  const expression = regex.groups.length === 1 && regex.getNativeExpression(text);
  if (expression) return text.split(expression);
  const substrings: string[] = [];
  substrings.push(regex.forEachMatch(text, (_, before) => substrings.push(before)));
  return substrings;
}

export function reReplace(pattern: Value, template: Value, subject: Value, at: Site): string {
  const { replaced, count } = withRegex(pattern, subject, at, (regex, text) =>
    replaceMatches(regex, text, getReplacement(regex, expectString(template, at), at)),
  );
  if (count === 1) return detachSubstring(replaced, subject as string);
  if (count === 0) throw createMismatchFailure(pattern, at);
  throw createBuiltinFailure(
    at,
    `expected one match of the regex '${expectString(pattern, at)}', found ${count}`,
    {
      hint: '`re-replace-all` replaces every match',
    },
  );
}

export function reReplaceAll(pattern: Value, template: Value, subject: Value, at: Site): string {
  return withRegex(pattern, subject, at, (regex, text) => {
    const replacement = getReplacement(regex, expectString(template, at), at);
    const expression = regex.getNativeExpression(text);
    const replaced =
      expression && replacement.native !== undefined
        ? text.replace(expression, replacement.native)
        : replaceMatches(regex, text, replacement).replaced;
    return detachSubstring(replaced, text);
  });
}

function getReplacement(regex: Regex, template: string, at: Site): Replacement {
  let replacement = lastReplacements.get(regex);
  if (replacement?.text !== template) {
    replacement = new Replacement(template, regex.groups, at);
    lastReplacements.set(regex, replacement);
  }
  return replacement;
}

function replaceMatches(
  regex: Regex,
  text: string,
  replacement: Replacement,
): { replaced: string; count: number } {
  let replaced = '';
  let count = 0;
  const rest = regex.forEachMatch(text, (match, before) => {
    replaced += before + replacement.expand(match);
    count++;
  });
  return { replaced: replaced + rest, count };
}
