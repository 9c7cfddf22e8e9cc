import type { Body } from '../../core/calls/callable.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { Value } from '../../values/value.ts';

export interface Redirect {
  readonly isInput: boolean;
  /** Opens its target, runs `body` with it, and closes it. */
  runWithTarget(cx: Context, body: Body): MaybePromise<Value>;
}

/** Runs `body` under `redirects`, which apply from left to right. */
export function runWithRedirects(
  cx: Context,
  redirects: readonly Redirect[],
  body: Body,
  at: Site,
): MaybePromise<Value> {
  cx.task.throwIfCancelled(at);
  if (redirects.length === 1) return redirects[0]!.runWithTarget(cx, body);
  return withInputs(cx, redirects, (cx) => withOutputs(cx, redirects, body));
}

export function withInputs(cx: Context, redirects: readonly Redirect[], body: Body): MaybePromise<Value> {
  return nestRedirects(cx, redirects, true, body, 0);
}

export function withOutputs(cx: Context, redirects: readonly Redirect[], body: Body): MaybePromise<Value> {
  return nestRedirects(cx, redirects, false, body, 0);
}

/** Runs `body` under the inputs, or else the outputs, in `redirects` from `startIndex` on. */
function nestRedirects(
  cx: Context,
  redirects: readonly Redirect[],
  isInput: boolean,
  body: Body,
  startIndex: number,
): MaybePromise<Value> {
  for (let index = startIndex; index < redirects.length; index++) {
    const redirect = redirects[index]!;
    if (redirect.isInput !== isInput) continue;
    const isLast = index === redirects.length - 1;
    return redirect.runWithTarget(
      cx,
      isLast ? body : (cx) => nestRedirects(cx, redirects, isInput, body, index + 1),
    );
  }
  return body(cx);
}
