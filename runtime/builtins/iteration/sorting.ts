import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectListItems } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { createIndexComparator, getMiddleItem } from '../lists/sorting.ts';
import { map } from './iteration.ts';

export function sortListBy(cx: Context, f: Value, list: Value, at: Site): MaybePromise<readonly Value[]> {
  const items = expectListItems(list, at);
  return andThen(map(cx, f, items, at), (keys) =>
    keys
      .map((_, index) => index)
      .sort(createIndexComparator(keys, at))
      .map((index) => items[index] as Value),
  );
}

export function medianBy(cx: Context, f: Value, list: Value, at: Site): MaybePromise<Value> {
  return andThen(sortListBy(cx, f, list, at), (sorted) => getMiddleItem(sorted, at));
}
