import type { Context } from '../context.ts';

const MIN_UNWIND_DEPTH = 128;

/**
 * A pipeline, redirect or `guard` uses so much stack that recursion through it would overflow before the
 * recursion limit, and Node prints an overflow inside a promise. Awaiting the result empties the stack.
 */
export function unwindStack(cx: Context): Promise<null> | null {
  return cx.depth < MIN_UNWIND_DEPTH ? null : Promise.resolve(null);
}
