import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getWorkingDirectory } from '../../core/paths.ts';
import { getTracer } from '../../process/trace.ts';
import type { Value } from '../../values/value.ts';
import { observeBuiltin } from '../../features/audit/audit.ts';

/** Runs `call` as the builtin that `at` names, and shows it with `args` in the active audit and trace. */
export function observeNetworkCall(
  cx: Context,
  args: readonly string[],
  call: (cx: Context) => Promise<Value>,
  at: Site,
): MaybePromise<Value> {
  const name = at.command!;
  const trace = getTracer(cx, at);
  const tracedCall: typeof call = trace
    ? (cx) => trace(cx, [name, ...args], getWorkingDirectory(cx), call, at)
    : call;
  return observeBuiltin(cx, args, tracedCall, at);
}
