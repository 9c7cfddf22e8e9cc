import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSource } from '../../../compiler/format/index.ts';
import { parseFile } from '../../../compiler/syntax/parse.ts';
import { createSourceFile } from '../../../runtime/base/site.ts';
import { ROOT } from '../../support/processes.ts';
import { createPrograms } from '../emit/programs.ts';

// For a longer run: RALC_FUZZ_RUNS=20000 RALC_FUZZ_SEED=2 npx vitest run test/compiler/format
const numRuns = Number(process.env.RALC_FUZZ_RUNS ?? 150);
const seed = Number(process.env.RALC_FUZZ_SEED ?? 1);

const parseText = (text: string) => parseFile(createSourceFile('main.ral', text));
const isValid = (text: string) => parseText(text).diagnostics.length === 0;

const FIXTURES = join(ROOT, 'fixtures');
const fixtures = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ral') && statSync(join(FIXTURES, path)).isFile())
  .sort()
  .map((path) => ({ path, source: readFileSync(join(FIXTURES, path), 'utf8') }))
  .filter(({ source }) => isValid(source));

/** Serializes the tree without locations. Each statement has the numbers of the inserted comments inside it. */
function serializeTree(text: string) {
  const listComments = (start: number, end: number) => text.slice(start, end).match(/comment\d+/g);
  const { statements, diagnostics } = parseFile({ path: 'main.ral', text });
  expect(diagnostics).toEqual([]);
  return JSON.stringify({ statements }, (key, value) => {
    if (key === 'span' || key === 'keySpan') return undefined;
    if (key !== 'statements') return typeof value === 'bigint' ? `${value}n` : value;
    return value.map((statement) => [statement, listComments(statement.span.start, statement.span.end)]);
  });
}

/** Removes what the formatter may add or remove, which leaves every word and comment in order. */
const removeLayout = (text: string) => text.replace(/[\s,;\\]/g, '');
/** An operator moves after a comment that follows it. */
const removeOperators = (text: string) => text.replace(/[-|?&=!<>+*/%]/g, '');

function expectFormatterProperties(source: string) {
  const { output } = formatSource('main.ral', source);
  const [before, after] = [source, output].map((text) => createSourceFile('main.ral', text).text);
  expect(serializeTree(after)).toBe(serializeTree(before));
  expect(removeOperators(removeLayout(after))).toBe(removeOperators(removeLayout(before)));
  expect(removeLayout(after).length).toBe(removeLayout(before).length);
  expect(formatSource('main.ral', output).output).toBe(output);
}

const TRIVIA = [
  ' ',
  '\t ',
  '\n',
  '\n\n\n',
  ';',
  ' \\\n',
  ' \\ # COMMENT\n',
  ' \\\n# COMMENT \\\n',
  ' # COMMENT\n',
  ' ## COMMENT\n',
  '\n# COMMENT\n',
  '\n## COMMENT\n',
  '\n\n  # COMMENT\n\n# COMMENT\n\n',
];

const edits = fc.array(
  fc.record({
    index: fc.noBias(fc.nat()),
    // The empty string deletes whitespace, and the long word makes the line break.
    insertion: fc.constantFrom(...TRIVIA, '', '', 'w'.repeat(70)),
  }),
  { minLength: 1, maxLength: 25, size: 'max' },
);

/** Applies each edit at a token boundary of `source`, unless it causes a syntax error. */
function applyEdits(source: string, editList: { index: number; insertion: string }[]) {
  let commentCount = 0;
  return editList.reduce((text, { index, insertion }) => {
    const boundaries = [...text.matchAll(/\s+|(?<=[{[(|,:!<@])|(?=[}\])|,:>])/g)];
    if (boundaries.length === 0) return text;
    const { index: offset, 0: whitespace } = boundaries[index % boundaries.length];
    const inserted = insertion.replaceAll('COMMENT', () => `comment${commentCount++}`);
    const edited = text.slice(0, offset) + inserted + text.slice(offset + (inserted ? 0 : whitespace.length));
    return isValid(edited) ? edited : text;
  }, source);
}

function assertProperties(sources: fc.Arbitrary<string>, runCount: number) {
  const editedSources = fc.tuple(sources, edits).map(([source, editList]) => applyEdits(source, editList));
  fc.assert(fc.property(editedSources, expectFormatterProperties), {
    seed,
    numRuns: runCount,
    endOnFailure: true,
  });
}

test('formatting a fixture is idempotent, and keeps its tree, words and comments', () => {
  expect(fixtures.length).toBeGreaterThan(300);
  for (const { source } of fixtures) expectFormatterProperties(source);
});

test('the properties hold for fixtures with inserted comments, blank lines and continuations', () => {
  assertProperties(fc.noBias(fc.constantFrom(...fixtures.map(({ source }) => source))), numRuns);
});

test('the properties hold for generated programs with the same insertions', () => {
  assertProperties(createPrograms({ usesProcesses: true }), numRuns / 10);
});

test('the properties hold for every form with the same insertions', () => {
  const forms = fc.constantFrom(
    "let x: [a: Int = 1, 'b c': Option [String] = `just [a, b], ...r] = f",
    "let f: {(<`a | `b Int | ...r> as t) -> 'x' | 'y' -> [:] -> Map a @m} = g",
    "let [a, [k: b = [1, 2], 'c d': _], ...rest] = ^ls -l 2>&1 > f ? cat << 'x' | wc &",
    'echo $[(1 + -$a[0]) * - 2 < 3 && not (!{f $x}[k] || $b)] ...[a, b] ![c] ~/d',
    'if $a { b; c } elsif !{d | e} { |x| f } else {}',
    'case `a 1 [`a: { |x [y]| [k: $x, ...$y] }, `b: $f]',
    'try { a & } { |e| return [$k: [:], l: []] } >> log',
  );
  assertProperties(forms, numRuns * 2);
});

test('the examples are formatted', () => {
  const examples = fixtures.filter(({ path }) => path.startsWith('examples/'));
  expect(examples.length).toBeGreaterThan(10);
  for (const { path, source } of examples) expect(formatSource(path, source).output, path).toBe(source);
});
