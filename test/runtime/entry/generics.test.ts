import { beforeEach, expect, test } from 'vitest';
import { importLibrary } from './library.ts';

const SOURCE = `
  let identity = { |x| $x }
  let reversed = { |items| reverse $items }
  let count = { |items| length $items }
  let convert = { |f items| map $f $items }
  let wrap = { |x| return [value: $x, get: { $x }, variant: \`ok $x] }
  let make-identity = { return { |x| $x } }
  let active = { |users| filter { |user| $user[isActive] } $users }
  let doubled = { |r| let _ = $[$r[count] * 2]; $r }
  let renamed = { |r| [...$r, name: !{upper $r[name]}] }
  let get-name = { |r| $r[name] }
  let is-missing = { |x| equal $x unit }
  let as-json = { |items| to-json !{reverse $items} }
  let greet = { |greeter| upper !{$greeter[greet] ral} }
  let divide = { |a b| $[$a / $b] }
  let ratio = { |r| divide $r[used] $r[total] }
  let mean = { |items n| $[!{reduce { |a b| $[$a + $b] } $items} / $n] }
  let halve = { |n| $[$n / 2] }
  let halve-field = { |[count: count = 0]| $[$count / 2] }
  let add = { |a b| $[$a + $b] }
  let round-down = { |n step| $[$n / $step * $step + $n % $step - $n % $step] }
  let or-default = { |default option| option-or $default $option }
  let show-option = { |option| case $option [\`just: { |n| "just $[$n + 0]" }, \`none: { |_| 'none' }] }
  let owner: {[owner: Option String] -> String} = { |r| option-or nobody $r[owner] }
  let ask = { |f| option-or 0 !{$f 1} }
`;

let lib;
beforeEach(async () => void (lib ??= await importLibrary(SOURCE)));

class User {
  constructor(readonly isActive: boolean) {}
}
const cyclic: Record<string, unknown> = {};
Object.assign(cyclic, { left: cyclic, right: [cyclic] });

const VALUES = [
  ...[0, -0, 1.5, 2 ** 53, -(2 ** 63), 1e21, NaN, Infinity, 1n, 2n ** 53n, 2n ** 70n, '\ud800', true],
  ...[
    null,
    undefined,
    Symbol('s'),
    { b: 1, a: 2 },
    { a: undefined },
    { '\ud800': 1 },
    [1],
    [new Date()],
    cyclic,
  ],
  ...[Buffer.from('a'), new Date(), new Map(), new URL('file:///a'), new User(true), () => 1],
];

test.each(VALUES.map((value) => [value]))(
  'a generic function returns the value that it was given: %#',
  async (value) => {
    expect(await lib.identity(value)).toBe(value);
    expect(await lib.identity.with({ bigint: true })(value)).toBe(value);
    expect((await lib.convert(async (item) => item, [value]))[0]).toBe(value);
    const wrapped = await lib.wrap(value);
    for (const part of [wrapped.value, await wrapped.get(), wrapped.variant.payload])
      expect(part).toBe(value);
  },
);

test('the values of one type variable may have any mix of JavaScript types', async () => {
  for (const values of [VALUES, VALUES.toReversed()]) {
    const reversed = await lib.reversed(values);
    values.forEach((value, index) => expect(reversed.at(-1 - index)).toBe(value));
  }
  expect(await lib.count(VALUES.filter((value) => value !== cyclic))).toBe(VALUES.length - 1);
  expect(await lib.asJson([1, 2n, -0, { a: undefined, b: [undefined] }])).toBe('[{"b":[null]},0,2,1]');
});

test('each call of a returned function has its own type variables', async () => {
  const identity = await lib.makeIdentity();
  expect([
    await identity(1n),
    await identity(1),
    await identity(undefined),
    await identity(null),
  ]).toStrictEqual([1n, 1, undefined, null]);
});

test('a record that ral does not update is the original, and an updated one keeps its other fields', async () => {
  const users = [new User(false), new User(true)];
  expect((await lib.active(users))[0]).toBe(users[1]);
  const [created, tags] = [new Date(), new Set()];
  const renamed = await lib.renamed({ name: 'a', created, tags, size: 1, id: 2n });
  expect(renamed).toStrictEqual({ name: 'A', created, tags, size: 1, id: 2n });
  expect(renamed.created).toBe(created);
});

test('a record is a copy where the original does not have the declared type of the result', async () => {
  expect(await lib.doubled({ count: 1n })).toStrictEqual({ count: 1 });
  expect(await lib.doubled.with({ bigint: true })({ count: 1 })).toStrictEqual({ count: 1n });
});

test('ral sees undefined as Unit, and fails on inspecting a value that it cannot represent', async () => {
  expect(await lib.isMissing(undefined)).toBe(true);
  await expect(lib.asJson([new Map()])).rejects.toMatchObject({
    name: 'RalError',
    message: expect.stringContaining(
      'asJson: items[0] must be plain data or a function, but is an instance of Map',
    ),
  });
});

test('a generic field may be undefined, but not absent', async () => {
  expect(await lib.getName({ name: undefined })).toBeUndefined();
  await expect(lib.getName({ nmae: 'a' })).rejects.toThrow('getName: r.name is missing');
});

test('a function in a record is called as a method', async () => {
  const greeter = {
    prefix: 'hi',
    greet(name) {
      return `${this.prefix} ${name}`;
    },
  };
  expect(await lib.greet(greeter)).toBe('HI RAL');
});

test('the type of an operand selects the division', async () => {
  const { divide, ratio, mean, halve, roundDown } = lib;
  expect([await divide(7, 2), await divide(1, 2), await divide(7.5, 2)]).toEqual([3.5, 0.5, 3.75]);
  expect([await ratio({ used: 1, total: 4 }), await mean([1, 2], 2)]).toEqual([0.25, 1.5]);
  expect([await divide(7n, 2n), await halve(7), await roundDown(7, 2)]).toEqual([3, 3, 6]);
  expect(await lib.halveField({ id: 1n, count: 7 })).toBe(3);
  await expect(halve(7.5)).rejects.toThrow('halve: n must be an integer, but is 7.5');
  await expect(roundDown(7.5, 2)).rejects.toThrow('roundDown: n must be an integer, but is 7.5');
});

test('a numeric parameter accepts only numbers', async () => {
  const { add, divide } = lib;
  expect([await add(1, 2), await add(0.5, 2), await add(1e18, 1e18)]).toEqual([3, 2.5, 2e18]);
  expect(await add.with({ bigint: true })(2n ** 60n, 1n)).toBe(2n ** 60n + 1n);
  await expect(add('1', '2')).rejects.toThrow('add: a must be a finite number, but is a string');
  await expect(divide(1, null)).rejects.toThrow('divide: b must be a finite number, but is null');
});

test('an Option is its payload, null, undefined or a variant', async () => {
  const { showOption, orDefault, owner, ask } = lib;
  const options = [1, { tag: 'just', payload: 1 }, null, undefined, { tag: 'none' }];
  expect(await Promise.all(options.map(showOption))).toEqual(['just 1', 'just 1', 'none', 'none', 'none']);
  expect([await showOption(), await owner({}), await owner({ owner: '' })]).toEqual(['none', 'nobody', '']);
  expect(await orDefault(null, { tag: 'v1' })).toEqual({ tag: 'v1' });
  expect([await ask(() => 5), await ask(() => {})]).toEqual([5, 0]);
  await expect(owner({ owner: 1 })).rejects.toThrow('owner: r.owner must be a string, but is 1');
});
