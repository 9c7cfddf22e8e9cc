import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatToml } from '../../../../runtime/builtins/formats/toml/format.ts';
import { parseToml } from '../../../../runtime/builtins/formats/toml/parse.ts';
import { areEqual } from '../../../../runtime/values/compare.ts';
import { setFields } from '../../../../runtime/values/map.ts';
import {
  arbitraryScalar,
  at,
  createArbitraryMap,
  createArbitraryValue,
  createDecoder,
  encodeJson,
  getFailureMessage,
  PROPERTY_OPTIONS,
} from './support.ts';

const decodeToml = createDecoder(parseToml);

test.each([
  ['', '{}'],
  ['a = [9_223_372_036_854_775_807, -0, +1, 0xff, 0o17, 0b11]', '{"a":[9223372036854775807,0,1,255,15,3]}'],
  ['a = [1.0, 1e3, -0.0, +0.123_456_789_012_345_678_91]', '{"a":[1.0,1000.0,-0.0,0.12345678901234567891]}'],
  ['b = 1\n10 = 2\n2 = 3\n__proto__.x = 4', '{"b":1,"10":2,"2":3,"__proto__":{"x":4}}'],
  [
    'a = [1979-05-27 07:32:00.123456-07:00, 1979-05-27, 07:32:00]',
    '{"a":["1979-05-27 07:32:00.123456-07:00","1979-05-27","07:32:00"]}',
  ],
  [
    '[[a]]\n[[a.b]]\nx = 1\n[[a]]\n[a.0]\n[c.d]\n[c]\ny = 2',
    '{"a":[{"b":[{"x":1}]},{"0":{}}],"c":{"d":{},"y":2}}',
  ],
  ['a = """\r\nx\r\ny"""\r\n', '{"a":"x\\ny"}'],
])('decodes %j', (text, expected) => {
  expect(encodeJson(decodeToml(text))).toBe(expected);
});

test.each([
  ['a = 1\na = 2', 'defining a key multiple times is invalid at line 2 column 1'],
  ['a = {x = 1}\n[a.b]', 'defining a key multiple times is invalid at line 2 column 2'],
  ['a = hunter2', 'unexpected character at line 1 column 5'],
  ['a = 2023-02-30', 'unexpected invalid date at line 1 column 14'],
  ['a = nan', 'a Float cannot be infinite or NaN at line 1 column 5'],
  ['a = -inf', 'a Float cannot be infinite or NaN at line 1 column 5'],
])('rejects %j', (text, expected) => {
  expect(getFailureMessage(() => decodeToml(text))).toBe(expected);
});

test.each([
  ['arrays', (depth: number) => `a = ${'['.repeat(depth)}${']'.repeat(depth)}`],
  ['inline tables', (depth: number) => `a = ${'{a = '.repeat(depth)}1${'}'.repeat(depth)}`],
  ['dotted keys', (depth: number) => `${'a.'.repeat(depth)}a = 1`],
  ['headers', (depth: number) => `[${'a.'.repeat(depth - 1)}a]`],
])('limits the nesting of %s', (_, createText) => {
  const deepest = decodeToml(createText(126));
  expect(encodeJson(decodeToml(formatToml(deepest, at)))).toBe(encodeJson(deepest));
  for (const depth of [127, 20_000])
    expect(getFailureMessage(() => decodeToml(createText(depth)))).toMatch(/^more than 127 nested levels/);
});

test('brackets in strings and comments are not nesting, and a string has a length limit', () => {
  const brackets = '['.repeat(200);
  const text = `# ${brackets}\na = ["\\"${brackets}", '${brackets}', """\n"${brackets}"""", '''\n'${brackets}''']`;
  expect(decodeToml(text).a).toEqual([`"${brackets}`, brackets, `"${brackets}"`, `'${brackets}`]);
  expect(decodeToml(`a = "${'x'.repeat(99_998)}"`).a).toHaveLength(99_998);
  expect(getFailureMessage(() => decodeToml(`a = "${'x'.repeat(1e6)}"`))).toBe(
    'a key or value has more than 100000 characters at line 1 column 5',
  );
});

test('an edit keeps inline tables, dates and the base of integers', () => {
  const text = `version = "1.0.0"
released = 1979-05-27T07:32:00Z
label = "1979-05-27"
modes = [0o755, 1_000]

[dependencies]
serde = { version = "1", features = ["derive"] }
rand = "0.8"

[profile.release]

[[bin]]
name = "a"
`;
  expect(formatToml(setFields(decodeToml(text), { version: '2.0.0' }, at), at)).toBe(
    text.replace('1.0.0', '2.0.0'),
  );
});

test.each([
  [[], 'expected Map, got List'],
  [{ a: [{ b: null }] }, 'cannot encode a value of kind Unit at .a[0].b'],
  [{ a: new Uint8Array(1) }, 'cannot encode a value of kind Bytes at .a'],
  [{ a: 2n ** 63n }, 'cannot encode a value of kind Int at .a'],
])('does not encode value %#', (value, expected) => {
  expect(getFailureMessage(() => formatToml(value, at))).toBe(expected);
});

test('every map survives encoding and decoding', () => {
  fc.assert(
    fc.property(createArbitraryMap(createArbitraryValue(arbitraryScalar)), (value) => {
      const text = formatToml(value, at);
      expect(areEqual(decodeToml(text), value, at)).toBe(true);
      expect(formatToml(decodeToml(text), at)).toBe(text);
    }),
    PROPERTY_OPTIONS,
  );
});

test.each(['"', '"""'])('millions of escapes between %s exceed the length limit', (quote) => {
  expect(getFailureMessage(() => decodeToml(`a = ${quote}${'\\n'.repeat(6e6)}${quote}`))).toBe(
    'a key or value has more than 100000 characters at line 1 column 5',
  );
});
