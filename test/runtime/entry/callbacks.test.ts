import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createCollector, importLibrary } from './library.ts';

const SOURCE = `
  let total-by = { |weigh items| sum !{map $weigh $items} }
  let combine = { |f| let add-one = $f 1; $[!{add-one 2} + 0] }
  let recovering = { |work| try { !$work; 'fine' } { |error| "$error[status] $error[message]" } }
  let adder = { |n| let step = $[$n + 0]; return { |m| $[$step + $m] } }
  let counting = { |n| stream-cons $n { counting $[$n + 1] } }
  let scoped = { |visit| within [env: [SCOPE: inside]] { $visit { printenv SCOPE } } }
  let failing = { |visit| $visit { sh -c 'exit 7' } }
  let shouting = { |write| if true { $write x } else { echo never } | tr a-z A-Z }
`;

test('ral calls TypeScript functions, waiting for those that are async', async () => {
  const { totalBy, combine } = await importLibrary(SOURCE);
  expect(await totalBy((word) => word.length, ['a', 'bcd'])).toBe(4);
  expect(await totalBy((word) => sleep(1, word.length), ['a', 'bcd'])).toBe(4);
  expect(await combine((a) => (b) => a * 10 + b)).toBe(12);
});

test('where ral expects output, a callback returns the text to write', async () => {
  const { shouting } = await importLibrary(SOURCE);
  expect(await shouting(async (word) => `${word}yz\n`)).toBe('XYZ');
});

test('callback arguments and their results are validated', async () => {
  const { totalBy } = await importLibrary(SOURCE);
  await expect(totalBy(() => 'heavy', [1])).rejects.toThrow(
    'totalBy: weigh: its result must be an integer, but is a string',
  );
  await expect(totalBy(3, [1])).rejects.toThrow('totalBy: weigh must be a function, but is 3');
});

test("a callback's exception is a failure that ral can catch, or else the cause of the rejection", async () => {
  const { recovering, totalBy } = await importLibrary(SOURCE);
  const cause = new Error('no route');
  expect(await recovering(() => Promise.reject(cause))).toBe('1 recovering: work: no route');
  const error = await totalBy(() => {
    throw cause;
  }, [1]).catch((error) => error);
  expect(error).toMatchObject({ name: 'RalError', status: 1 });
  expect(error.cause).toBe(cause);
});

test.each([
  ['text', 'text'],
  [{ message: 'from another realm' }, 'from another realm'],
  [Object.create(null), 'an object was thrown'],
  [undefined, 'undefined was thrown'],
])('a callback may throw %j', async (thrown, message) => {
  const { recovering } = await importLibrary(SOURCE);
  expect(await recovering(() => Promise.reject(thrown))).toBe(`1 recovering: work: ${message}`);
});

test('TypeScript calls the functions that ral returns', async () => {
  const { adder, counting } = await importLibrary(SOURCE);
  const addFive = await adder(5);
  expect(await addFive(2)).toBe(7);
  await expect(addFive('2')).rejects.toThrow('must be an integer');
  const { payload } = await counting(1);
  expect(await payload.tail()).toMatchObject({ tag: 'more', payload: { head: 2 } });
});

test('a block passed to a callback runs in the calling scope, and in a new run once the callback returns', async () => {
  const { scoped } = await importLibrary(SOURCE);
  let savedBlock;
  const call = scoped.with({ env: { SCOPE: 'outside' }, stderr: createCollector() });
  expect(await call((block) => (savedBlock = block)())).toBe('inside');
  expect(await savedBlock()).toBe('outside');
});

test('a failure that passes through a callback keeps its status and source location', async () => {
  const { failing } = await importLibrary(SOURCE);
  await expect(failing((block) => block())).rejects.toMatchObject({ status: 7, command: 'sh', line: 8 });
});
