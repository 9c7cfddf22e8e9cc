import type { Site } from '../../base/site.ts';
import { areEqual } from '../../values/compare.ts';
import { expectList } from '../../values/expect.ts';
import { getListItem } from '../../values/list.ts';
import type { Value } from '../../values/value.ts';

/** May stop early, so it indexes the list and never flattens it. */
export function elem(target: Value, items: Value, at: Site): boolean {
  const list = expectList(items, at);
  for (let index = 0; index < list.length; index++)
    if (areEqual(target, getListItem(list, index), at)) return true;
  return false;
}

export function contains(items: Value, target: Value, at: Site): boolean {
  return elem(target, items, at);
}
