import fc from 'fast-check';
import { expect, test } from 'vitest';
import { showType } from '../../../compiler/check/index.ts';
import { quoteString } from '../../../compiler/syntax/words.ts';
import { checkSource } from './support.ts';

const seed = Number(process.env.RALC_FUZZ_SEED ?? 1);
const numRuns = Number(process.env.RALC_FUZZ_RUNS ?? 500);

const PARAMETERS = [...'abcdefghij'];
const key = fc.constantFrom(
  'name',
  'dry-run',
  '_',
  'a',
  'Int',
  'as',
  '',
  '1',
  'a b',
  "it's",
  'a: b',
  '#',
  'é',
  '\n',
  '...',
  '`',
);
const parameter = fc.constantFrom(...PARAMETERS).map((name) => `$${name}`);

const { value } = fc.letrec<{ value: string; command: string }>((tie) => {
  const combine = (format: (...parts: string[]) => string, ...parts: fc.Arbitrary<string>[]) =>
    fc.tuple(...parts).map((texts) => format(...texts));
  const [value, command] = [tie('value'), tie('command')];
  const quotedKey = key.map(quoteString);
  return {
    value: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.oneof(
        parameter,
        fc.constantFrom(
          '1',
          '1.5',
          'true',
          'unit',
          "'s'",
          '[]',
          '[:]',
          '$x',
          '$map',
          '$for',
          '$stream-map',
          '$await',
        ),
      ),
      combine((item) => `[${item}]`, value),
      combine((first) => `[${first}, [${first}]]`, parameter),
      combine((a, b, label) => `[${label}: ${a}, other: ${b}]`, value, value, quotedKey),
      combine((a) => `[\`tag: ${a}]`, value),
      combine((base, a) => `[...${base}, field: ${a}]`, parameter, value),
      combine((a) => `[\`just ${a}, \`none]`, value),
      combine((target, label) => `${target}[${label}]`, parameter, quotedKey),
      combine((body) => `{ ${body} }`, command),
      combine((body) => `{ |p| ${body} }`, command),
      combine((body) => `!{${body}}`, command),
    ),
    command: fc.oneof(
      combine((a) => `return ${a}`, value),
      combine((a) => `echo ${a}`, value),
      combine((f, a) => `${f} ${a}`, parameter, value),
      combine((f) => `!${f}`, parameter),
      combine((a) => `spawn { return ${a} }`, value),
      combine((a) => `stream-cons ${a} { \`done }`, value),
      combine((a) => `case ${a} [\`just: { |_| 0 }, \`none: { |u| length [$u, unit] }]`, parameter),
      combine((a, b) => `case ${a} [\`ok: { |v| [v: $v, w: ${b}] }, \`no: { |_| exit 1 }]`, parameter, value),
      fc.constantFrom("fail 'no'", 'from-json', 'x', 'try { exit 1 } { |e| $e }'),
    ),
  };
});

/** Returns the printed type of `x`, or the messages of the errors. */
function printTypeOfX(source: string): string | string[] {
  const checked = checkSource(source);
  const errors = checked.diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) return errors.map(({ message }) => message);
  return showType(checked.getBinderType(checked.program.entry.bindings.at(-1)));
}

test('the printed type of a definition is a valid annotation for it', () => {
  const printedTypes: string[] = [];
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 3 }), (values) => {
    const fields = values.map((text, index) => `f${index}: ${text}`).join(', ');
    const definition = `{ |${PARAMETERS.join(' ')}| return [${fields}] }`;
    const printed = printTypeOfX(`let x = ${definition}`);
    fc.pre(typeof printed === 'string');
    printedTypes.push(printed);
    const pasted = printTypeOfX(`let x: ${printed} = ${definition}`);
    // An abbreviated part is inferred again, and each copy of a recursive type gets a variable of its own.
    expect(pasted, printed).toEqual(/\b_\b(?!:)| as /.test(printed) ? expect.any(String) : printed);
  });
  fc.assert(property, { seed, numRuns });

  const forms = [
    '...r',
    '@m',
    ' as ',
    "#'it's'#",
    '`tag: ',
    'a2',
    'bytes',
    'Option ',
    'Stream ',
    'Handle ',
    'Map ',
    '..._',
  ];
  expect(forms.filter((form) => !printedTypes.some((printed) => printed.includes(form)))).toEqual([]);
});

test.each([
  ['{ |v| x }', '({a -> b} as b)'],
  ['{ |v| length [$v, [$v]] }', '{([a] as a) -> Int}'],
  ['{ |f v| $f $v }', '{{a -> b @m} -> a -> b @m}'],
])('%s has the type %s', (definition, type) => {
  expect(printTypeOfX(`let x = ${definition}`)).toBe(type);
  expect(printTypeOfX(`let x: ${type} = ${definition}`)).toBe(type);
});
