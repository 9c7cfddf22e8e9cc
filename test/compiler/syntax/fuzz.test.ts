import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeCheckFile } from '../../../compiler/check/index.ts';
import { getCompletions } from '../../../compiler/lsp/completion.ts';
import { getDocumentSymbols } from '../../../compiler/lsp/document-symbols.ts';
import { EditorSources } from '../../../compiler/lsp/editor-sources.ts';
import { getHover } from '../../../compiler/lsp/hover.ts';
import { getSignatureHelp } from '../../../compiler/lsp/signature-help.ts';
import { renderReport } from '../../../runtime/base/report.ts';
import { createSourceFile } from '../../../runtime/base/site.ts';
import { ROOT } from '../../support/processes.ts';
import { compileText } from './compile-text.ts';

// For a longer run: RALC_FUZZ_RUNS=100000 RALC_FUZZ_SEED=2 npx vitest run test/compiler/syntax/fuzz
const numRuns = Number(process.env.RALC_FUZZ_RUNS ?? 600);
const seed = Number(process.env.RALC_FUZZ_SEED ?? 1);

const FIXTURES = join(ROOT, 'fixtures');
const programs = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ral') && statSync(join(FIXTURES, path)).isFile())
  .sort()
  .map((path) => readFileSync(join(FIXTURES, path), 'utf8').replace(/^#(?!#*').*\n/gm, ''));

const PUNCTUATION = [
  ...'{}[]()|?&;:,$!^~<>"\'`#\\=-\n 😀\0',
  '...',
  '$[',
  '!{',
  '"$',
  "#'",
  ' | ',
  ' ? ',
  ' &',
  ' > f',
  ' \\\n',
  ' -> ',
  ' @m',
  ' = 1',
];
const WORDS = [
  'let',
  'if',
  'elsif',
  'else',
  'case',
  'return',
  'try',
  'source',
  'source $ARGS[0];',
  'exit',
  'unit',
  '1',
  '1.5',
  '[]',
  '[:]',
  '{}',
  'Int',
  'Option ',
  'bytes',
  "'a' | 'b'",
  '...r',
];

/** Mutating whole words and lines keeps many programs well-formed, so that the later stages are reached. */
const UNIT_PATTERNS = [/./gs, /[$`]?[\w.-]+|'[^']*'/g, /\{[^{}]*\}|\[[^[\]]*\]/g, /^.*\n/gm];

const mutation = fc.record({
  unitPattern: fc.constantFrom(...UNIT_PATTERNS),
  action: fc.constantFrom('delete', 'copy', 'copy', 'copy', 'insert', 'wrap', 'truncate'),
  targetIndex: fc.noBias(fc.nat()),
  sourceIndex: fc.noBias(fc.nat()),
  insertion: fc.constantFrom(...PUNCTUATION, ...WORDS),
  wrapper: fc.constantFrom(
    '!{%}',
    '{ % }',
    '[%]',
    '!{ % & }',
    '!{ % | cat }',
    '!{ % ? exit }',
    'let v = %',
    'let v: _ = %',
    'let v: {a -> a} = %',
    "let v: [k: 'a' | 'b' = a, ..._] = %",
    '(% as a)',
    "$[% == 'a']",
    '"!{%}"',
  ),
});

function applyMutation(text: string, { unitPattern, action, targetIndex, sourceIndex, insertion, wrapper }) {
  const matches = [...text.matchAll(unitPattern)];
  if (matches.length === 0) return text + insertion;
  const { 0: unit, index } = matches[targetIndex % matches.length];
  if (action === 'truncate') return text.slice(0, index);
  const replacement = {
    delete: '',
    copy: matches[sourceIndex % matches.length][0],
    insert: insertion + unit,
    wrap: wrapper.replace('%', () => unit.trim()) + (unit.endsWith('\n') ? '\n' : ''),
  }[action];
  return text.slice(0, index) + replacement + text.slice(index + unit.length);
}

/** Few fixtures have an annotation, so they are drawn more often than the others. */
const annotatedPrograms = programs.filter((text) => /^let [\w-]+: /m.test(text));
const original = fc.oneof(
  { arbitrary: fc.noBias(fc.constantFrom(...programs)), weight: 3 },
  { arbitrary: fc.noBias(fc.constantFrom(...annotatedPrograms)), weight: 1 },
);

const mutant = fc
  .tuple(original, fc.array(mutation, { minLength: 1, maxLength: 3 }))
  .map(([program, mutations]) => mutations.reduce(applyMutation, program));

const analyzeFile = (file) => ({
  sources: new EditorSources([]),
  file,
  checked: typeCheckFile(file, { recover: true, hiddenShapes: true }),
});

test(
  'a mutated fixture compiles to valid JavaScript, or gets diagnostics with spans inside it',
  { timeout: 0 },
  () => {
    const property = fc.property(mutant, fc.noBias(fc.nat()), (text, randomOffset) => {
      const error = compileText(text);
      const analysis = analyzeFile(createSourceFile('main.ral', text));
      const { diagnostics } = analysis.checked;
      const cursor = randomOffset % (text.length + 1);
      getHover(analysis, cursor);
      getCompletions(analysis, cursor);
      getSignatureHelp(analysis, cursor);
      getDocumentSymbols(analysis);
      expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(error !== undefined);
      for (const diagnostic of diagnostics) {
        const { start, end } = diagnostic.span;
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
        expect(renderReport(diagnostic, false)).not.toContain('[object Object]');
      }
    });
    fc.assert(property, { seed, numRuns });
  },
);
