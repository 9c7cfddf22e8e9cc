/** Converts between numbers and bigints through a typed array. `BigInt()` and `Number()` call into V8's runtime. */
import type { Int } from './value.ts';

const WORD_RANGE = 4_294_967_296;
const int64 = /* @__PURE__ */ new BigInt64Array([1n]);
const words = /* @__PURE__ */ (() => new Int32Array(int64.buffer))();
/** The indexes in `words` depend on the machine's byte order. */
const LOW_INDEX = /* @__PURE__ */ words.indexOf(1);
const HIGH_INDEX = /* @__PURE__ */ words.indexOf(0);

export function toBigInt(value: Int): bigint {
  return typeof value === 'bigint' ? value : widenSafeInteger(value);
}

export function widenSafeInteger(value: number): bigint {
  words[LOW_INDEX] = value;
  words[HIGH_INDEX] = Math.floor(value / WORD_RANGE);
  return int64[0]!;
}

/** Returns the canonical representation of `value`, or undefined if it does not fit in 64 bits. */
export function narrowToInt(value: bigint): Int | undefined {
  const number = truncateToNumber(value);
  if (int64[0] !== value) return undefined;
  return Number.isSafeInteger(number) ? number : value;
}

/** Stores the low 64 bits of `value` in `int64`, and returns the double nearest to them. */
export function truncateToNumber(value: bigint): number {
  int64[0] = value;
  return words[HIGH_INDEX]! * WORD_RANGE + (words[LOW_INDEX]! >>> 0);
}
