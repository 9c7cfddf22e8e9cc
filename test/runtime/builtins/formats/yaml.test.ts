import fc from 'fast-check';
import { load, YAML11_SCHEMA } from 'js-yaml';
import { expect, test } from 'vitest';
import { formatYaml } from '../../../../runtime/builtins/formats/yaml/format.ts';
import { parseYaml } from '../../../../runtime/builtins/formats/yaml/parse.ts';
import { setFields } from '../../../../runtime/values/map.ts';
import { Float, Variant } from '../../../../runtime/values/value.ts';
import {
  arbitraryScalar,
  at,
  createArbitraryValue,
  createDecoder,
  encodeJson,
  getFailureMessage,
  PROPERTY_OPTIONS,
} from './support.ts';

const decodeDocuments = createDecoder((source) => parseYaml(source).map((root) => root.value));
const decodeYaml = (text: string) => decodeDocuments(text)[0];

test.each([
  [
    '[9223372036854775807, -9223372036854775808, -0, +7, 0x1F, 0o17, 0755]',
    '[9223372036854775807,-9223372036854775808,0,7,31,15,755]',
  ],
  [
    '[1.0, 1., .5, -1e3, !!float 2, 0.12345678901234567891, 1.0e999]',
    '[1.0,1.0,0.5,-1000.0,2.0,0.12345678901234567891,1.0e999]',
  ],
  [
    '[no, on, 1:30, 1_000, 2024-01-02, "1", !!str 1, ! 1, TRUE, ~]',
    '["no","on","1:30","1_000","2024-01-02","1","1","1",true,null]',
  ],
  [
    '{b: 1, 10: 2, 2: 3, __proto__: 4, 3.10: 5, null: 6, 0x1F: 7}',
    '{"b":1,"10":2,"2":3,"__proto__":4,"3.10":5,"null":6,"0x1F":7}',
  ],
  [
    '- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {x: 0, <<: [*a, *b], z: 3}',
    '[{"x":1,"y":1},{"y":2,"z":2},{"x":0,"y":1,"z":3}]',
  ],
  ['{"<<": 1}', '{"<<":1}'],
  ['[&a [&a 1], *a]', '[[1],1]'],
  ['a: |\r\n  x\r\n  y\r\nb:\r\n', '{"a":"x\\ny\\n","b":null}'],
  [
    '%TAG !e! tag:yaml.org,2002:\n--- [!e!int "1", !<tag:yaml.org,2002:str> 1, !!binary AP8=]',
    '[1,"1",[0,255]]',
  ],
])('decodes %j', (text, expected) => {
  expect(encodeJson(decodeYaml(text))).toBe(expected);
});

test('skips empty documents, but not an explicit null', () => {
  expect(decodeDocuments('---\n# comment\n---\n1\n--- null\n--- ""\n---\n')).toEqual([1, null, '']);
});

test.each([
  ['a: 1\nb: 2\na: 3', 'duplicate key "a" at line 3 column 1'],
  ['1: a\n"1": b', 'duplicate key "1" at line 2 column 2'],
  ['<<: {a: 1}\n<<: {b: 1}', 'duplicate key "<<" at line 2 column 1'],
  ['<<: {a: 1}\na: 2\na: 3', 'duplicate key "a" at line 3 column 1'],
  ['<<: text', '`<<` expects a map or a list of maps at line 1 column 5'],
  ['a: !hunter2', 'unsupported tag at line 1 column 4'],
  ['a: !Sub [x]', 'unsupported tag at line 1 column 4'],
  ['a: !hunter2!x', 'undeclared tag handle at line 1 column 14'],
  ['a: !hunter2^', 'tag name cannot contain such characters at line 1 column 13'],
  ['a: *hunter2', 'an alias has no anchor at line 1 column 4'],
  ['&a 1\n--- *a', 'an alias has no anchor at line 2 column 5'],
  ['a: &a [*a]', 'an alias refers to a node that contains it at line 1 column 8'],
  ['a: {{ name }}', 'a key is a list or a map at line 1 column 5'],
  ['a: -.inf', 'a Float cannot be infinite or NaN at line 1 column 4'],
  ['a: .NaN', 'a Float cannot be infinite or NaN at line 1 column 4'],
  ['a: !!int hunter2', 'the value is not a valid !!int at line 1 column 10'],
  ['a: "\\ud800"', 'lone surrogate at line 1 column 5'],
  ['a:\n\tb: 1', 'tab characters must not be used in indentation at line 2 column 1'],
  ['a\0:\0', 'unexpected NUL character at line 1 column 2'],
])('rejects %j', (text, expected) => {
  expect(getFailureMessage(() => decodeYaml(text))).toBe(expected);
});

test('limits nesting to 127 levels, also through aliases', () => {
  const nest = (depth: number, text = '1') => '['.repeat(depth) + text + ']'.repeat(depth);
  const deepest = decodeYaml(nest(127));
  expect(encodeJson(decodeYaml(formatYaml(deepest, at)))).toBe(nest(127));
  expect(getFailureMessage(() => formatYaml([deepest], at))).toBe(
    'the value has more than 127 nested levels',
  );
  for (const text of [
    nest(128),
    nest(100_000),
    '- '.repeat(100_000),
    `- &a ${nest(100)}\n- ${nest(100, '*a')}`,
  ])
    expect(getFailureMessage(() => decodeYaml(text))).toMatch(/^more than 127 nested levels at/);
});

test('rejects alias bombs of nodes and of text', () => {
  const createBomb = (leaf: string, levelCount: number) =>
    `- &a0 ${leaf}\n` +
    Array.from({ length: levelCount }, (_, level) => `- &a${level + 1} [${`*a${level},`.repeat(9)}]\n`).join(
      '',
    );
  for (const text of [createBomb('[]', 30), createBomb('x'.repeat(100_000), 4)])
    expect(getFailureMessage(() => decodeYaml(text))).toMatch(/^aliases expand to too much data at/);
});

test('accepts 2,000 merges of one anchor', () => {
  const defaults = Array.from({ length: 20 }, (_, index) => `key${index}: value`).join(', ');
  expect(decodeYaml(`- &a {${defaults}}\n${'- {<<: *a, name: job}\n'.repeat(2000)}`)).toHaveLength(2001);
});

test.each([
  'no',
  'On',
  'y',
  'yEs',
  '0755',
  '089',
  '1:30',
  '1e3',
  '1_000',
  '1,000',
  '0X1F',
  '0o7',
  '2024-01-02',
  '~',
  '',
  '=',
  '<<',
  '.inf',
])('quotes the String %j', (text) => expect(formatYaml({ [text]: text }, at)).toBe(`'${text}': '${text}'\n`));

test('writes no anchor and folds no line', () => {
  const line = 'word '.repeat(40).trim();
  const shared = [line];
  expect(formatYaml([shared, shared, `${line}\nb\n`], at)).toBe(
    `- - ${line}\n- - ${line}\n- |\n  ${line}\n  b\n`,
  );
});

test('writes Floats that YAML 1.1 reads, bytes and variants', () => {
  const text = formatYaml(
    [new Float(1e21), new Float(1e-7), Uint8Array.of(0, 255), new Variant('just', 1)],
    at,
  );
  expect(text).toBe('- 1.0e+21\n- 1.0e-7\n- !!binary AP8=\n- payload: 1\n  tag: just\n');
  expect(load(text, { schema: YAML11_SCHEMA }).slice(0, 2)).toEqual([1e21, 1e-7]);
});

test('an edit keeps plain keys, and the text of unchanged numbers', () => {
  const text = "on: push\n'off': 1\n200: ok\nmode: 0755\npython:\n  - 3.10\nsize: 0x10\n";
  expect(formatYaml(setFields(decodeYaml(text), { size: 17 }, at), at)).toBe(text.replace('0x10', '17'));
});

test('every value survives encoding and decoding', () => {
  const leaf = fc.oneof(arbitraryScalar, fc.constant(null), fc.uint8Array({ maxLength: 3 }));
  fc.assert(
    fc.property(createArbitraryValue(leaf), (value) => {
      expect(encodeJson(decodeYaml(formatYaml(value, at)))).toBe(encodeJson(value));
    }),
    PROPERTY_OPTIONS,
  );
});
