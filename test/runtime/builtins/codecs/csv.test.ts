import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSite } from '../../../../runtime/base/site.ts';
import { formatCsv } from '../../../../runtime/builtins/codecs/csv/format.ts';
import { parseCsv } from '../../../../runtime/builtins/codecs/csv/parse.ts';
import { lookupKey } from '../../../../runtime/values/map.ts';

const at = createSite({ path: 'test.ral', text: '' }, 0, 0);
const field = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\r\né'), maxLength: 4 });

function parseRecords(text: string) {
  return parseCsv(text, at).map((record) => Object.fromEntries(Object.entries(record)));
}

test('records round-trip through formatting and parsing', () => {
  const name = fc.oneof(field, fc.constantFrom('__proto__', '10', 'sep=', 'sep=;'));
  const tables = fc
    .uniqueArray(name, { minLength: 1, maxLength: 3 })
    .chain((names) =>
      fc.array(
        fc
          .tuple(...names.map(() => field))
          .map((fields) => Object.fromEntries(names.map((key, index) => [key, fields[index]]))),
      ),
    );
  fc.assert(
    fc.property(tables, (rows) => void expect(parseRecords(formatCsv(rows, at))).toEqual(rows)),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ['a,b\nx"y,z', { a: 'x"y', b: 'z' }],
  ['a,b\n"x" ,"""z"""', { a: 'x', b: '"z"' }],
  ['a;b\n1,5;"x;y"\n', { a: '1,5', b: 'x;y' }],
  ['a\tb\nx, y\t"1\r\n2"\r\n', { a: 'x, y', b: '1\r\n2' }],
  ['a;b, c;d\nx;1;2\n', { a: 'x', 'b, c': '1', d: '2' }],
  ['a,b;c\nx,1\n', { a: 'x', 'b;c': '1' }],
  ['a\nx;y\tz\n', { a: 'x;y\tz' }],
  ['a, b\nx, "1, 2"\n', { a: 'x', b: '1, 2' }],
  ['a, b, c\nx, y,"1, 2"\n', { a: 'x', b: 'y', c: '1, 2' }],
  ['a, b, c\nx, y,z\n', { a: 'x', b: ' y', c: 'z' }],
  ['a," b"\nx, y\n', { a: 'x', ' b': ' y' }],
])('reads %j', (text, record) => {
  expect(parseRecords(text)).toEqual([record]);
});

test.each([
  ['id,note\n1,"oops\n2,b\n', 'the quoted field that starts on line 2 is never closed'],
  ['\r\na;b\r\n"1\r\n2";"', 'the quoted field that starts on line 4 is never closed'],
  ['a,b\n1,"oops\n2,"b"\n', 'the quoted field that starts on line 2 has text after its closing quote'],
  ['a,b\n1,2\n"x"y,z', 'the quoted field that starts on line 3 has text after its closing quote'],
  ['a,"b\n1,2\n', 'the quoted field that starts on line 1 is never closed'],
  ['a,b\r\n"1\r\n2",3\r\n\r\n4,5,6\r\n', 'line 5 has 3 fields, but the header names 2'],
  ['a;b, c\nx;1,5\n', 'the delimiter is ambiguous: both "," and ";" fit the header and rows'],
])('rejects %j', (text, message) => {
  expect(() => parseCsv(text, at)).toThrow(expect.objectContaining({ message }));
});

test('reads a wide table', () => {
  const names = Array.from({ length: 200 }, (_, index) => `c${index}`);
  const [record] = parseCsv(`${names}\nx,y\n`, at);
  expect(['c1', 'c49'].map((name) => lookupKey(record, name))).toEqual(['y', '']);
});

test.each([
  ['Sales report\nid;name\n1;Al\n', '";"'],
  ['Sales\r\n\r\nid\tname\r\n"1\t\r\n2"\tAl\r\n', '"\\t"'],
  [`Sales report\n${'10;Alan\n'.repeat(8191)}1000000000;Al\n`, '";"'],
])('rejects a title above delimited rows (%#)', (text, delimiter) => {
  expect(() => parseCsv(text, at)).toThrow(`has 1 column, but each row is separated by ${delimiter}`);
});

test.each([
  ['tags\na;b\nc;d\n', [{ tags: 'a;b' }, { tags: 'c;d' }]],
  ['all tags\na;b\nc\n', [{ 'all tags': 'a;b' }, { 'all tags': 'c' }]],
  ['"all tags"\na;b\nc;d\n', [{ 'all tags': 'a;b' }, { 'all tags': 'c;d' }]],
])('reads and writes the single column of %j', (text, records) => {
  expect(parseRecords(text)).toEqual(records);
  expect(formatCsv(records, at)).toBe(text);
});
