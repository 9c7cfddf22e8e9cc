import type { Site } from '../base/site.ts';
import { getCallee } from '../core/calls/apply.ts';
import { Callable, type Body } from '../core/calls/callable.ts';
import { createKindFailure } from '../values/expect.ts';
import type { Value } from '../values/value.ts';

/** Checks `block` at once, for a builtin that would otherwise defer, retry or capture that failure. */
export function expectBlockBody(block: Value, at: Site): Body {
  if (!(block instanceof Callable)) throw createKindFailure('Block', block, at);
  return getCallee(block, 0, at);
}
