import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  appendItem,
  listToArray,
  getListItem,
  concatLists,
  sliceListFrom,
  prependItem,
  sliceList,
} from '../../../runtime/values/list.ts';
import { at, getResultOrMessage, PROPERTY_OPTIONS } from './support.ts';

const createRange = (length: number, from = 0) => Array.from({ length }, (_, index) => from + index);
const readByIndex = (list) => createRange(list.length).map((index) => getListItem(list, index));

/** Returns the height of `rope`. Throws if any branch violates the AVL invariant. */
function checkTreeHeight(rope) {
  if (!rope.left) return 0;
  const [left, right] = [checkTreeHeight(rope.left), checkTreeHeight(rope.right)];
  if (Math.abs(left - right) > 1) throw new Error(`subtrees of height ${left} and ${right}`);
  return Math.max(left, right) + 1;
}

const operation = fc.record({
  name: fc.constantFrom('append', 'prepend', 'join', 'slice', 'flatten', 'literal'),
  age: fc.oneof(fc.constant(0), fc.nat(50)),
  a: fc.nat(1000),
  b: fc.nat(1000),
});

test('every version of a list stays equal to an array that was copied at each step', () => {
  const property = fc.property(fc.array(operation, { maxLength: 60, size: 'max' }), (operations) => {
    const versions = [{ list: Object.freeze([]), model: [] }];
    for (const [step, { name, age, a, b }] of operations.entries()) {
      let { list, model } = versions.at(-1 - (age % versions.length));
      const newItems = createRange(a % 30, step * 100);
      const other = versions[b % versions.length];
      const [start, end] = [a, b].map((n) => n % (model.length + 1)).sort((x, y) => x - y);
      if (name === 'append') {
        list = newItems.reduce((extended, item) => appendItem(extended, item, at), list);
        model = [...model, ...newItems];
      } else if (name === 'prepend') {
        list = newItems.reduceRight((extended, item) => prependItem(item, extended, at), list);
        model = [...newItems, ...model];
      } else if (name === 'join' && model.length < 1000) {
        [list, model] = [concatLists(list, other.list, at), [...model, ...other.model]];
      } else if (name === 'slice') [list, model] = [sliceList(list, start, end), model.slice(start, end)];
      else if (name === 'literal') [list, model] = [Object.freeze([...newItems]), newItems];
      else listToArray(list);
      versions.push({ list, model });
    }
    for (const { list, model } of versions) {
      checkTreeHeight(list);
      expect(readByIndex(list).join()).toBe(model.join());
      expect(listToArray(list).join()).toBe(model.join());
    }
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test('a list that is only appended to and prepended to has at most two slices', () => {
  let list = [];
  for (const item of createRange(50_000, 1)) list = prependItem(-item, appendItem(list, item, at), at);
  expect([list.length, getListItem(list, 0), getListItem(list, 99_999)]).toEqual([100_000, -50_000, 50_000]);
  expect(checkTreeHeight(list)).toBeLessThanOrEqual(1);
});

test('a stack that is popped between pushes stays balanced', () => {
  let stack = [];
  for (const item of createRange(20_000))
    stack = sliceListFrom(prependItem(-1, prependItem(item, stack, at), at), 1);
  expect(listToArray(stack).join()).toBe(createRange(20_000).reverse().join());
  expect(checkTreeHeight(stack)).toBeLessThan(18);
});

test('a queue does not retain its removed items', () => {
  const countRetainedItems = (rope) =>
    rope.left ? countRetainedItems(rope.left) + countRetainedItems(rope.right) : rope.store.back.length;
  let queue = createRange(100);
  for (const item of createRange(50_000, 100)) queue = sliceListFrom(appendItem(queue, item, at), 1);
  expect(listToArray(queue)).toEqual(createRange(100, 50_000));
  expect(countRetainedItems(queue)).toBeLessThan(1000);
});

test('repeated doubling fails at the maximum list length', () => {
  const doubleRepeatedly = () => createRange(64).reduce((list) => concatLists(list, list, at), [1]);
  expect(getResultOrMessage(doubleRepeatedly)).toBe(
    'a list cannot contain 134217728 items: the limit is 100000000',
  );
});
