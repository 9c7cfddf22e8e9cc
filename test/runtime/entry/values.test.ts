import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importLibrary } from './library.ts';

const SOURCE = `
  let same = { |value| $value }
  let shown = { |value| str $value }
  let as-json = { |value| to-json $value }
  let twice = { |count| $[$count * 2] }
  let half = { |ratio| $[$ratio / 2.0] }
  let shout = { |text| upper $text }
  let negate = { |flag| $[not $flag] }
  let decode = { |data| bytes-to-string $data }
  let encode = { |text| to-string $text | from-bytes }
  let total = { |counts| sum !{values $counts} }
  let address = { |[host: name, port: port = 80]| "!{lower $name}:$port" }
  let zones = { |config| map $upper $config[zones] }
  let find-big = { |numbers| first { |n| $[$n > 10] } $numbers }
  let area = { |shape| case $shape [\`square: { |side| $[$side * $side + 0] }, \`point: { |_| 0 }] }
  let visit = { |items| for $items { |item| return $item } }
  let grown = { |n| fold { |[list: l, map: m] i| let k = "k$i"; [list: [...$l, $i], map: [...$m, $k: $i]] } [list: [], map: [:]] !{range 0 $n} }
  let launch = { |value| /bin/echo $value }
  let start = { spawn { 1 } }
  let largest = 9223372036854775807
`;

test('values are marshalled as plain JavaScript', async () => {
  const lib = await importLibrary(SOURCE);
  expect(await lib.half(3)).toBe(1.5);
  expect(await lib.negate(true)).toBe(false);
  expect(await lib.decode(Buffer.from('é'))).toBe('é');
  expect(await lib.encode('é')).toStrictEqual(new Uint8Array([0xc3, 0xa9]));
  expect(await lib.total({ a: 1, b: 2n })).toBe(3);
  expect(await lib.findBig([1, 20])).toStrictEqual({ tag: 'just', payload: 20 });
  expect(await lib.findBig([1])).toStrictEqual({ tag: 'none' });
  expect([await lib.area({ tag: 'square', payload: 3 }), await lib.area({ tag: 'point' })]).toEqual([9, 0]);
  expect(await lib.visit([1, 2])).toBeNull();
  expect(await lib.start()).toMatchObject({ kind: 'Handle' });
  const { list, map } = await lib.grown(100);
  expect(list).toStrictEqual([...Array(100).keys()]);
  expect(map).toStrictEqual(Object.fromEntries(list.map((i) => [`k${i}`, i])));
});

test('a record may have more fields than its type names', async () => {
  const { address } = await importLibrary(SOURCE);
  expect(await address({ host: 'DB', port: 5432, other: [] })).toBe('db:5432');
  expect(await address({ host: 'DB', port: undefined })).toBe('db:80');
});

test('where the type is a variable, an integer becomes an Int and a plain object a map', async () => {
  const { asJson, shown } = await importLibrary(SOURCE);
  expect(await asJson([2, 2.5, -0, 2 ** 60, 1e300, 3n])).toBe('[2,2.5,0,1152921504606846976,1e+300,3]');
  expect(await shown({ tag: 'ok', payload: 1 })).toBe('[payload: 1, tag: ok]');
});

test('any JSON value survives a round trip', async () => {
  const { same } = await importLibrary(SOURCE);
  const zeroUnsafeNumbers = (_, value) =>
    typeof value === 'number' && Math.abs(value) >= 2 ** 53 ? 0 : value;
  const json = fc.json({ stringUnit: 'binary' }).map((text) => JSON.parse(text, zeroUnsafeNumbers));
  await fc.assert(
    fc.asyncProperty(json, async (value) => void expect(await same(value)).toEqual(value)),
    { seed: 1 },
  );
  const result = await same(JSON.parse('{"__proto__": {"a": 1}, "constructor": 2}'));
  expect(Object.entries(result)).toEqual([
    ['__proto__', { a: 1 }],
    ['constructor', 2],
  ]);
});

test('an Int above 2^53 is never rounded', async () => {
  const { twice, half, largest } = await importLibrary(SOURCE);
  expect(await twice(21n)).toBe(42);
  await expect(twice(2 ** 52)).rejects.toThrow(/twice: result is 9007199254740992.*bigint: true/);
  expect(await twice.with({ bigint: true })(2n ** 60n + 1n)).toBe(2n ** 61n + 2n);
  expect(await twice.with({ bigint: true })(1)).toBe(2n);
  expect(await half.with({ bigint: true })(4)).toBe(2);
  expect(largest).toBe(2n ** 63n - 1n);
});

const cyclic = { self: [] };
cyclic.self.push(cyclic);

test.each([
  ['twice', [], 'twice: count must be an integer, but is undefined'],
  ['twice', ['1'], 'twice: count must be an integer, but is a string'],
  ['twice', [1.5], 'twice: count must be an integer, but is 1.5'],
  ['twice', [2 ** 53], 'twice: count must be a bigint if its magnitude is 2^53 or more'],
  ['twice', [2n ** 63n], 'twice: count must be an integer within 64 bits'],
  ['twice', [1, { cwd: '/' }], 'twice takes 1 argument, but was given 2; options go in .with'],
  ['half', [NaN], 'half: ratio must be a finite number, but is NaN'],
  ['shout', [null], 'shout: text must be a string, but is null'],
  ['shout', ['\ud800'], 'shout: text must be Unicode text'],
  ['negate', [0], 'negate: flag must be a boolean'],
  ['decode', ['text'], 'decode: data must be a Uint8Array'],
  ['total', [new Map()], 'total: counts must be an object, but is an instance of Map'],
  ['total', [{ 'a b': '1' }], 'total: counts["a b"] must be an integer'],
  ['zones', [{ zones: ['a', 2] }], 'zones: config.zones[1] must be a string, but is 2'],
  ['zones', [{}], 'zones: config.zones must be an array, but is undefined'],
  ['area', [{ tag: 'circle' }], /area: shape.tag must be '\w+' or '\w+', but is 'circle'/],
  ['area', [{ tag: 'square' }], 'area: shape.payload must be an integer'],
  ['same', [], 'same takes 1 argument, but was given 0'],
  ['launch', [undefined], 'launch: value must be plain data or a function, but is undefined'],
  ['launch', [new Date()], 'launch: value must be plain data or a function, but is an instance of Date'],
  ['asJson', [[new Date()]], 'asJson: value[0] must be plain data or a function, but is an instance of Date'],
  ['asJson', [cyclic], 'asJson: value contains itself'],
])('%s rejects invalid argument %#', async (name, args, message) => {
  await expect((await importLibrary(SOURCE))[name](...args)).rejects.toThrow(message);
});

test('an export can be the callback of an array method', async () => {
  const { twice } = await importLibrary(SOURCE);
  expect(await Promise.all([1, 2].map(twice))).toEqual([2, 4]);
  await expect(Promise.all([NaN].map(twice))).rejects.toThrow('but is NaN');
});

test('a shape hidden by polymorphism is refused by the spawn guard', async () => {
  const { launch } = await importLibrary(SOURCE);
  expect(await launch(7)).toBe('7');
  for (const [value, kind] of [
    [[1], 'List'],
    [{ a: 1 }, 'Map'],
    [new Uint8Array(1), 'Bytes'],
    [() => {}, 'Block'],
  ]) {
    await expect(launch(value)).rejects.toMatchObject({
      name: 'RalError',
      status: 1,
      message: expect.stringContaining(`cannot pass ${kind} to external command '/bin/echo'`),
    });
  }
});

test('arguments and results are copied, so later mutation has no effect', async () => {
  const { later, box } = await importLibrary(`
    let later = { |items wait| !$wait; sum $items }
    let _items = [1, 2]
    let box = { $_items }
  `);
  const items = [1, 2];
  expect(await later(items, async () => void items.push(3))).toBe(3);
  (await box()).push(3);
  expect(await box()).toEqual([1, 2]);
});

test('a result that JavaScript would treat as a promise is rejected', async () => {
  const { plan } = await importLibrary('let plan = { return [first: { echo a }, then: { echo b }] }');
  await expect(plan()).rejects.toThrow("plan: result has a function named 'then'");
});

test('decoded JSON keeps its key order, and its large numbers are never rounded silently', async () => {
  const { decode } = await importLibrary('let decode = { from-json }');
  const decodeText = (stdin: string, options = {}) => decode.with({ stdin, ...options })();
  expect(Object.keys(await decodeText('{"types": 1, "default": 2}'))).toEqual(['types', 'default']);
  await expect(decodeText('[18446744073709551615]')).rejects.toThrow(RangeError);
  expect(await decodeText('[18446744073709551615]', { bigint: true })).toEqual([18446744073709551615n]);
  await expect(decodeText('{"size": 1e999}')).rejects.toThrow('result.size is 1e999');
});
