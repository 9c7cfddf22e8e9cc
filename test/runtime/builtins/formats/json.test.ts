import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../../../runtime/builtins/codecs/json/parse.ts';
import { parseJsonc } from '../../../../runtime/builtins/formats/jsonc.ts';
import {
  arbitraryScalar,
  at,
  createArbitraryValue,
  createDecoder,
  encodeJson,
  getFailureMessage,
  PROPERTY_OPTIONS,
} from './support.ts';

const decodeJsonc = createDecoder(parseJsonc);

test('JSONC has comments and trailing commas', () => {
  const text =
    '// a\r\n{"url": "http://x/*y*/", /* b */ "2": [1.0, 9223372036854775807,], "__proto__": null,}';
  expect(encodeJson(decodeJsonc(text))).toBe(
    '{"url":"http://x/*y*/","2":[1.0,9223372036854775807],"__proto__":null}',
  );
});

test.each([
  ['// only a comment', 'value expected at line 1 column 18'],
  ['{"a": 1,\n"a": 2}', 'duplicate key "a" at line 2 column 1'],
  ['{"a": hunter2}', 'invalid symbol at line 1 column 7'],
  ['[1 2]', 'comma expected at line 1 column 4'],
  ['[1,,]', 'value expected at line 1 column 4'],
  ['1 /* a', 'unexpected end of comment at line 1 column 3'],
  ['1 2', 'end of file expected at line 1 column 3'],
  ['"\\ud800"', 'lone surrogate at line 1 column 1'],
  ['['.repeat(128), 'more than 127 nested levels at line 1 column 128'],
])('JSONC rejects %j', (text, expected) => {
  expect(getFailureMessage(() => decodeJsonc(text))).toBe(expected);
});

test('every value survives indented JSON and the JSONC decoder', () => {
  fc.assert(
    fc.property(createArbitraryValue(arbitraryScalar), (value) => {
      expect(encodeJson(decodeJsonc(encodeJson(value, true)))).toBe(encodeJson(value));
    }),
    PROPERTY_OPTIONS,
  );
});

test('indented JSON has the layout of JSON.stringify, which npm uses', () => {
  fc.assert(
    fc.property(createArbitraryValue(fc.oneof(fc.string({ unit: 'binary' }), fc.integer())), (value) => {
      const text = JSON.stringify(value, null, 2);
      expect(encodeJson(parseJson(text, 1, at), true)).toBe(text);
    }),
    PROPERTY_OPTIONS,
  );
});
