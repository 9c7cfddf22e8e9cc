import { parse } from 'dotenv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDotenv } from '../../../../runtime/builtins/formats/dotenv.ts';
import { createDecoder, encodeJson, getFailureMessage, PROPERTY_OPTIONS } from './support.ts';

const decodeDotenv = createDecoder(parseDotenv);

test.each([
  [
    '# a\n\n export B = x y # c\r\n10=\n2= # c\n__proto__=a=b',
    '{"B":"x y","10":"","2":"","__proto__":"a=b"}',
  ],
  [`A="a\\nb # c"\nB='a\\nb'\nC=\`'"\`#c`, '{"A":"a\\nb # c","B":"a\\\\nb","C":"\'\\""}'],
  ['KEY="line 1\r\nB=2"\r\nC=$KEY', '{"KEY":"line 1\\nB=2","C":"$KEY"}'],
  ['A={"b": 1}\nB="C:\\dir\\"\nC="x"', '{"A":"{\\"b\\": 1}","B":"C:\\\\dir\\\\","C":"x"}'],
])('decodes %j', (text, expected) => {
  expect(encodeJson(decodeDotenv(text))).toBe(expected);
});

test.each([
  ['A=1\nhunter2', 'expected NAME=VALUE at line 2 column 1'],
  ['A B=1', 'expected NAME=VALUE at line 1 column 1'],
  ['A=1\nA=2', 'duplicate key "A" at line 2 column 1'],
  ['A="hunter2\nB="x"', 'unclosed quote, or text after the closing quote, in the value at line 1 column 3'],
  ["A='a'b", 'unclosed quote, or text after the closing quote, in the value at line 1 column 3'],
  ['A=hunter#2', "ambiguous '#' in an unquoted value at line 1 column 9"],
  ['A=#fff', "ambiguous '#' in an unquoted value at line 1 column 3"],
])('rejects %j', (text, expected) => {
  expect(getFailureMessage(() => decodeDotenv(text))).toBe(expected);
});

test('a file that is accepted has the values that dotenv reads', () => {
  const value = fc.string({ unit: fc.constantFrom(...'"\'`\\# \nn=$'), maxLength: 5 });
  fc.assert(
    fc.property(value, value, (first, second) => {
      const text = `A=${first}\nB=${second}`;
      fc.pre(getFailureMessage(() => decodeDotenv(text)) === undefined);
      expect(encodeJson(decodeDotenv(text))).toBe(JSON.stringify(parse(text)));
    }),
    { ...PROPERTY_OPTIONS, numRuns: 500 },
  );
});

test('a value may have millions of escaped quotes', () => {
  const value = '\\"'.repeat(6e6);
  expect(decodeDotenv(`A="${value}"`).A === value).toBe(true);
});
