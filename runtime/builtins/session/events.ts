import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { Value } from '../../values/value.ts';

/** A no-op, because no host of ralc installs an event sink. */
export function surface(_cx: Context, _event: Value, _at: Site): Value {
  return null;
}
