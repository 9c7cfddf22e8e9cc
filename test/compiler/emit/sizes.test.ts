import { expect, test } from 'vitest';
import { runSource } from './harness.ts';

const ITEM_COUNT = 10_000;
const joinItems = (createItem) => Array.from({ length: ITEM_COUNT }, (_, n) => createItem(n)).join(', ');

test.each([
  ['spreads in a list', `let a = [1]\necho !{length [${joinItems(() => '...$a, 2')}]}`, 2 * ITEM_COUNT],
  ['spreads in a map', `let a = [k: 1]\necho !{length [${joinItems(() => '...$a')}, j: 2]}`, 2],
  ['computed keys', `let k = 'a'\necho [${joinItems((n) => `$k: ${n}`)}]`, `[a: ${ITEM_COUNT - 1}]`],
])('a literal may contain ten thousand %s', async (_, program, expectedOutput) => {
  expect(await runSource(program)).toEqual({ status: 0, output: `${expectedOutput}\n` });
});

test('a script may bind more names than fit in one stack frame', async () => {
  const bindings = Array.from({ length: 130_000 }, (_, n) => `let x${n} = ${n}\n`).join('');
  expect(await runSource(`${bindings}echo $x129999`)).toEqual({ status: 0, output: '129999\n' });
});
