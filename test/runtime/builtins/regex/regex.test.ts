import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { createSite } from '../../../../runtime/base/site.ts';
import { compileRegex, enableLinearRegex } from '../../../../runtime/builtins/regex/engine/compile.ts';
import { createGuardedEngine } from '../../../../runtime/builtins/regex/engine/engine.ts';
import { createLinearEngine } from '../../../../runtime/builtins/regex/engine/linear.ts';
import {
  guardLeadingRepeats,
  hasNativeSemantics,
  toSource,
} from '../../../../runtime/builtins/regex/engine/native.ts';
import { parsePattern } from '../../../../runtime/builtins/regex/engine/parse.ts';
import { createPrecompiledRegex } from '../../../../runtime/builtins/regex/engine/patterns.ts';
import { precompilePattern } from '../../../../runtime/builtins/regex/engine/precompile.ts';
import { createMaxMatchLength } from '../../../../runtime/builtins/regex/engine/match-length.ts';
import { reFindMatches, reMatch, reReplaceAll } from '../../../../runtime/builtins/regex/regexes.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);
enableLinearRegex();

function createPatternArbitrary(characters: string[], assertions: string[]) {
  const quantifier = fc.constantFrom('*', '+', '?', '*?', '+?', '??', '{2}', '{1,2}', '{2,}');
  const character = fc.constantFrom(...characters);
  return fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      character,
      fc.constantFrom('', ...assertions),
      fc.tuple(character, quantifier).map((parts) => parts.join('')),
      fc.array(tie('pattern'), { minLength: 2, maxLength: 3 }).map((parts) => parts.join('')),
      fc.tuple(tie('pattern'), tie('pattern')).map(([a, b]) => `(?:${a}|${b})`),
      fc.tuple(tie('pattern'), fc.option(quantifier)).map(([body, count]) => `(${body})${count ?? ''}`),
    ),
  })).pattern;
}

const createTextArbitrary = (characters: string) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength: 10 });

/** Returns the result of `search`, with all its groups, from each character boundary of `text`. */
function searchFromEachOffset(search, text: string, groupCount: number) {
  const offsets = [...text.matchAll(/[^]|$/gu)].map((match) => match.index);
  return offsets.map((from) => {
    const match = search(from);
    return match && [match.index, ...Array.from({ length: groupCount }, (_, group) => match[group])];
  });
}

describe('translation', () => {
  test('agrees with RE2 on the syntax that they share', () => {
    const patterns = createPatternArbitrary(
      ['a', 'b', ' ', '.', '[ab]', '[^a]', '\\w', '\\W', '\\d', '\\n', '(?i:a)', '(?s:.)'],
      ['^', '$', '\\b', '\\B', '(?m:^)', '(?m:$)'],
    );
    const property = fc.property(patterns, createTextArbitrary('abA1 \n'), (pattern, text) => {
      const regex = compileRegex(pattern);
      const matcher = RE2JS.compile(pattern).matcher(text);
      const { groups } = regex;
      const searchWithRe2 = (from) =>
        matcher.find(from)
          ? { ...groups.map((_, group) => matcher.group(group) ?? undefined), index: matcher.start() }
          : null;
      expect(searchFromEachOffset(regex.search(text), text, groups.length)).toEqual(
        searchFromEachOffset(searchWithRe2, text, groups.length),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test('returns the same matches on every engine, including on non-ASCII text', () => {
    const patterns = createPatternArbitrary(
      ['a', 'é', '😀', '.', '[^é]', '\\w', '\\s', '\\S', '(?i:é)', '[\\w--a]', '\\r', '(?R:.)'],
      ['^', '$', '\\b', '\\B', '\\<', '\\>', '(?m:^)', '(?m:$)', '(?mR:^)', '(?mR:$)', '(?-u:\\b)'],
    ).filter((pattern) => hasNativeSemantics(parsePattern(pattern).root));
    const property = fc.property(patterns, createTextArbitrary('aéÉ𝒳😀 \r\n'), (source, text) => {
      const pattern = parsePattern(source);
      const getMatches = (search) => searchFromEachOffset(search, text, pattern.groups.length);
      const expected = getMatches(compileRegex(source).search(text));
      const guarded = createGuardedEngine(
        toSource(pattern.root),
        toSource(guardLeadingRepeats(pattern.root)),
      );
      expect(getMatches(guarded(text))).toEqual(expected);
      const precompiled = precompilePattern(source);
      if (precompiled) expect(getMatches(createPrecompiledRegex(precompiled).search(text))).toEqual(expected);
      expect(getMatches(createLinearEngine(pattern)(text))).toEqual(expected);
    });
    fc.assert(property, { seed: 2, numRuns: 600 });
  });

  test.each([
    ['[\\pL&&\\p{Greek}]+', 'abγδ1', ['γδ']],
    ['\\p{IsGreek}+', 'aβγ', ['βγ']],
    ['[a-z--[aeiou]]+', 'strength', ['str', 'ngth']],
    ['[a-d~~c-f]+', 'abcdef', ['ab', 'ef']],
    ['[^\\W\\d]+', 'ab12é', ['ab', 'é']],
    ['[]a-]+', 'a]-b', ['a]-']],
    ['[[:^alpha:][:upper:]]+', 'aB1é', ['B1é']],
    ['\\p{sc=cyrillic}\\p{uppercase letter}\\P{L}\\p{gc!=Nd}', 'яA1x', ['яA1x']],
    ['(?i)k[^s]', 'Kx \u212ax kſ', ['Kx', '\u212ax']],
    ['(?i)σ', 'Σσς', ['Σ', 'σ', 'ς']],
    ['a(?i)b|c', 'aB AB C', ['aB', 'C']],
    ['(?x) a \\  b # comment\n [c d]', 'a bc a b ', ['a bc']],
    ['(?U)a+b*?', 'aabb', ['a', 'abb']],
    ['(?-u)\\w+', 'café', ['caf']],
    ['\\x41\\u0042\\x{1F600}\\U0001F600\\-\\a', 'AB😀😀-\x07', ['AB😀😀-\x07']],
    ['\\b{start}\\w\\w\\b{end-half}', 'ab cde fg', ['ab', 'fg']],
    ['a{ 1 , 2 }}', 'aaa}', ['aa}']],
    ['\\s', '\x85\ufeff', ['\x85']],
    ['(?m)^.$', 'a\rb\nc\u2028\nd', ['d']],
  ])('%s', (pattern, text, matches) => {
    expect(reFindMatches(pattern, text, at)).toEqual(matches);
  });

  test.each([
    ['(a', 'unclosed group'],
    ['a)', 'unopened group'],
    ['[a', 'unclosed character class'],
    ['[]', 'unclosed character class'],
    ['[z-a]', 'exceeds its end'],
    ['[\\w-.]', 'two single characters'],
    ['*a', 'nothing to repeat'],
    ['a{', 'invalid repetition count'],
    ['a{,2}', 'invalid repetition count'],
    ['a{3,2}', 'exceeds its maximum'],
    ['(?=a)', 'look-ahead'],
    ['(?<!a)', 'look-behind'],
    ['(a)\\1', 'backreferences'],
    ['\\q', 'unrecognized escape'],
    ['a\\', 'backslash'],
    ['\\x{d800}', 'not a Unicode scalar value'],
    ['\\p{Klingon}', 'not found'],
    ['(?z)', 'unrecognized flags'],
    ['(?i-i)', 'duplicate flag'],
    ['(?<n>a)(?P<n>b)', 'duplicate group name'],
    ['(?<1>a)', 'invalid group name'],
    ['('.repeat(300), 'nested more than'],
    ['((a{100}){100}){100}', 'too large'],
  ])('rejects %s', (pattern, cause) => {
    expect(() => reMatch(pattern, 'a', at)).toThrow(
      expect.objectContaining({ message: expect.stringContaining(cause) }),
    );
  });

  test('keeps a capture from an earlier iteration of a loop', () => {
    expect(reReplaceAll('(?:(a)|b)+', '<$1>', 'ab', at)).toBe('<a>');
  });
});

describe('engine selection', () => {
  test.each([
    '^v?\\d+\\.\\d+\\.\\d+(-[\\w.]+)?$',
    '(\\d+)\\.(\\d+)\\.(\\d+)',
    '^(feat|fix)(\\([^)]*\\))?!?: (.+)$',
    '^\\s+|\\s+$',
    '\\s*,\\s*',
    '(\\w+)@(\\w+)\\.com',
    '^[^@\\s]+@[^@\\s]+$',
    '\\b\\w+\\b',
    '"[^"]*"',
    '(?im)^error:.*$',
    '^[0-9a-f]{40}$',
    '^(\\S+) (\\S+) \\[([^\\]]+)\\]',
    '.*\\.log$',
  ])('%s never needs the linear engine', (pattern) => {
    expect(precompilePattern(pattern)).toBeDefined();
  });

  test.each([
    ['(a+)+$', 'a'],
    ['(a|aa)*b', 'a'],
    ['(a*)*b', 'a'],
    ['^a*a*a*b', 'a'],
    ['^(\\w+\\s?)*$', 'é'],
    ['^(\\w+\\b\\s?|\\pL)*$', 'é'],
    ['(a?){30}a{30}b', 'a'],
    ['<[^>]+>', '<'],
    ['a{1500}b', 'a'],
  ])('%s needs the linear engine, and terminates on a long text', (pattern, unit) => {
    expect(precompilePattern(pattern)).toBeUndefined();
    expect(reMatch(pattern, `${unit.repeat(5000)}!`, at)).toBe(false);
  });

  test.each([
    ['<[^>]+>', 'a <b> c'],
    ['(?:x|\\d+)y.*', '12y\nlong line\n'],
  ])('%s is bounded by its longest runs, however often %j repeats', (pattern, unit) => {
    const { root } = parsePattern(pattern);
    expect(createMaxMatchLength(root)(unit.repeat(1000))).toBeLessThan(20);
    expect(createMaxMatchLength(root)(unit + 'c'.repeat(1000))).toBeGreaterThan(1000);
  });

  test('a run is not retried at each of its characters', () => {
    const spaces = ' '.repeat(2_000_000);
    expect(reReplaceAll('\\s+$', '', `a${spaces}b${spaces}`, at)).toHaveLength(spaces.length + 2);
  });

  test('a match may start in the run where the last one ended', () => {
    expect(reFindMatches('\\d+\\.\\d', '1.22.3 '.repeat(1000), at).slice(0, 2)).toEqual(['1.2', '2.3']);
  });
});
