import type { Context } from '../context.ts';
import type { Value } from '../../values/value.ts';

/** Sets `$STATUS` to 0 or 1 if `value` is a Bool, and otherwise leaves it unchanged. */
export function setStatusFromBool(cx: Context, value: Value): Value {
  if (typeof value === 'boolean') cx.task.status = value ? 0 : 1;
  return value;
}

/** Like `setStatusFromBool`, but any other `value` sets `$STATUS` to 0. */
export function setStatusFromResult(cx: Context, value: Value): Value {
  cx.task.status = value === false ? 1 : 0;
  return value;
}
