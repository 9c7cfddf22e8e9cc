import { listToArray, isList } from './list.ts';
import { isMap, lookupKey, getUnorderedKeys } from './map.ts';
import { getNumericValue } from './numbers.ts';
import { Opaque, Variant, type Value } from './value.ts';

/**
 * Returns a hash code that is the same for values that are `equal`, or undefined if `root` contains a block,
 * lambda or handle. It sums a hash of each node and its path, so the order of a map's keys has no effect.
 */
export function hashValue(root: Value): number | undefined {
  const pending = [root];
  const pathHashes = [1];
  const pushChild = (child: Value, pathHash: number): void => {
    pending.push(child);
    pathHashes.push(pathHash);
  };
  let total = 0;
  while (pending.length > 0) {
    const value = pending.pop() as Value;
    let hash = pathHashes.pop()!;
    if (typeof value === 'string') hash = mixText(hash, value);
    else if (value instanceof Opaque) return undefined;
    else if (value instanceof Variant) pushChild(value.payload ?? null, (hash = mixText(hash, value.tag)));
    else if (isList(value))
      listToArray(value).forEach((item, index) => pushChild(item, mixWord(hash, index)));
    else if (value instanceof Uint8Array) hash = value.reduce(mixWord, hash);
    else if (!isMap(value)) hash = mixNumber(hash, getNumericValue(value) ?? Number(value));
    else
      for (const key of getUnorderedKeys(value))
        pushChild(lookupKey(value, key) as Value, mixText(hash, key));
    total = (total + mixWord(hash, 0)) | 0;
  }
  return total;
}

function mixWord(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x85ebca6b) + 0x9e3779b9;
  return product ^ (product >>> 15);
}

function mixText(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = mixWord(hash, text.charCodeAt(index));
  return mixWord(hash, text.length);
}

function mixNumber(hash: number, value: number): number {
  return value === (value | 0) ? mixWord(hash, value) : mixText(hash, `${value}`);
}
