import { beforeEach, expect, test } from 'vitest';
import { compileLibrary, importLibrary } from './library.ts';

const SOURCE = `
  let _decode-like = { |sample| if true { from-json } else { $sample } }
  let port = { let config = from-json; get $config port 80 }
  let ratio = { _decode-like 0.5 }
  let names = { _decode-like [a] }
  let server = { _decode-like [host: a, ports: [1]] }
  let flags = { _decode-like !{union [:] [a: true]} }
  let outcome = { _decode-like !{if true { \`ok 1 } else { \`skipped }} }
  let block = { _decode-like { 1 } }
  let visit = { |f| $f !{port} }
  let setting = { |default| let config = from-json; get $config port $default }
  let lookup = { |m key default| try { $m[$key] } { |_| $default } }
  let copy = { |m| fold { |copied [key, value]| [...$copied, $key: $value] } [:] !{entries $m} }
  let rows = { |m| map { |pair| [name: $pair[0], next: $[$pair[1] + 1]] } !{entries $m} }
  let make-arguments = { [-j, $NPROC] }
  let last-error = { try { fail [status: 2, message: failed] } { |error| $error } }
`;

let lib;
beforeEach(async () => void (lib ??= await importLibrary(SOURCE)));

test.each([
  ['port', '{"port": "8080"}', 'port: result must be a number (Int), but is a string (String)'],
  ['port', '{"port": null}', 'port: result must be a number (Int), but is null (Unit)'],
  ['ratio', 'true', 'ratio: result must be a number (Float), but is a boolean (Bool)'],
  ['names', '["a", 1]', 'names: result[1] must be a string (String), but is a number (Int)'],
  ['names', '{}', 'names: result must be an array (List), but is an object (Map)'],
  [
    'server',
    '{"host": "a", "ports": [[]]}',
    'server: result.ports[0] must be a number (Int), but is an array (List)',
  ],
  [
    'server',
    '{"host": "a", "prots": []}',
    `field 'ports', but it is missing (is "prots" a misspelling of it?)`,
  ],
  ['flags', '{"b": 1}', 'flags: result.b must be a boolean (Bool), but is a number (Int)'],
  ['outcome', '"ok"', 'outcome: result must be an object with a tag (Variant), but is a string (String)'],
  ['outcome', '{"tag": "err"}', /outcome: result.tag must be '\w+' or '\w+', but is 'err'/],
  ['outcome', '{"tag": "ok"}', 'outcome: result.payload must be a number (Int), but is null (Unit)'],
  ['block', '1', 'block: result must be a function (Block), but is a number (Int)'],
])('%s rejects the result %s', async (name, stdin, message) => {
  const call = lib[name].with({ stdin })();
  await expect(call).rejects.toThrow(message);
  await expect(call).rejects.toBeInstanceOf(TypeError);
});

test.each([
  ['port', '{"port": 1.5}', 1.5],
  ['ratio', '2', 2],
  ['server', '{"host": "a", "ports": [], "extra": null}', { host: 'a', ports: [], extra: null }],
  ['outcome', '{"tag": "ok", "payload": 2}', { tag: 'ok', payload: 2 }],
  ['outcome', '{"tag": "skipped"}', { tag: 'skipped' }],
])('%s returns %s, which has its declared type', async (name, stdin, expected) => {
  expect(await lib[name].with({ stdin })()).toStrictEqual(expected);
});

test('with the option bigint, a declared Int is a bigint and a declared Float is a number', async () => {
  const call = (name: string, stdin: string) => lib[name].with({ stdin, bigint: true })();
  expect([await call('port', '{"port": 2.0}'), await call('ratio', '2')]).toEqual([2n, 2]);
  await expect(call('port', '{"port": 1.5}')).rejects.toThrow('must be a bigint (Int), but is 1.5 (Float)');
});

test("a callback's argument and the script's value are checked too", async () => {
  const stdin = '{"port": "8080"}';
  await expect(lib.visit.with({ stdin })(() => {})).rejects.toThrow('its argument must be a number (Int)');
  const script = await importLibrary('get !{from-json} port 80');
  await expect(script.default.with({ stdin })()).rejects.toThrow('value must be a number (Int)');
});

test('a result that its inferred type does not describe is declared unknown, and is not checked', async () => {
  const { declarations } = compileLibrary(SOURCE).output;
  expect(declarations).toContain('(default_: unknown) => Promise<unknown>');
  expect(await lib.setting.with({ stdin: '{"port": "8080"}' })(80)).toBe('8080');
  expect(declarations).toContain('key: B, default_: unknown): Promise<unknown>');
  expect(await lib.lookup({ a: 1 }, 'a', null)).toBe(1);
  expect(declarations).toContain('Promise<{ [key: string]: unknown }>');
  expect(await lib.copy({ a: 1 })).toEqual({ a: 1 });
  expect(declarations).toContain('Promise<{ name: unknown; next: unknown }[]>');
  expect(await lib.rows({ a: 1 })).toEqual([{ name: 'a', next: 2 }]);
  expect(declarations).toContain('() => Promise<unknown[]>');
  expect(await lib.makeArguments()).toEqual(['-j', expect.any(Number)]);
});

test('an error record has its declared type', async () => {
  expect(await lib.lastError()).toMatchObject({ status: 2, message: 'failed', stdout: '' });
});
