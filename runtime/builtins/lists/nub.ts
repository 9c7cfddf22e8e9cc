import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { areEqual } from '../../values/compare.ts';
import { expectListItems } from '../../values/expect.ts';
import { hashValue } from '../../values/hash.ts';
import { getListItem } from '../../values/list.ts';
import type { List, Value } from '../../values/value.ts';

export function nub(list: Value, at: Site): List {
  const items = expectListItems(list, at);
  if (items.every((item) => typeof item !== 'object')) return [...new Set(items)];
  const uniqueItems: Value[] = [];
  const buckets = new Map<number | undefined, Value[]>();
  for (const item of items) {
    const hash = hashValue(item);
    const bucket = buckets.get(hash);
    // An item with no hash is compared with every other item, so that it fails wherever `equal` would.
    const candidates = hash === undefined || buckets.has(undefined) ? uniqueItems : bucket;
    if (candidates?.some((candidate) => areEqual(item, candidate, at))) continue;
    uniqueItems.push(item);
    if (bucket) bucket.push(item);
    else buckets.set(hash, [item]);
  }
  return uniqueItems;
}

/** Sets `$STATUS` as upstream's prelude does, where the last test is whether the last item is a duplicate. */
export function nubWithStatus(cx: Context, list: Value, at: Site): List {
  const items = expectListItems(list, at);
  const uniqueItems = nub(items, at);
  // `nub` keeps the first occurrence of each item.
  const isLastUnique =
    uniqueItems.length > 0 &&
    items.indexOf(getListItem(uniqueItems, uniqueItems.length - 1)) === items.length - 1;
  cx.task.status = isLastUnique ? 1 : 0;
  return uniqueItems;
}
