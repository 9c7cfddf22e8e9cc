import type { Body } from '../../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import { echo } from '../../io/echo.ts';
import { runExternal, runUtility, type Utility } from '../../process/external.ts';
import { runWithRedirects, type Redirect } from '../../process/redirects/redirect.ts';
import { addFrame } from '../../base/call-stack.ts';
import type { Site } from '../../base/site.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { getNestedContext, type Context } from '../../core/context.ts';
import { findFrame, findNamedFrame, withFrameRestored, withoutFrame } from './handlers.ts';
import type { Handler, HandlerFrame } from '../../core/handler-frame.ts';

/** Runs the unbound command `name`. The precedence is: named handler, `echo`, catch-all handler, external program. */
export function dispatchCommand(
  cx: Context,
  name: string,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): MaybePromise<Value> {
  const frame = findHandlerFrame(cx, name);
  if (!frame && name !== 'echo') return runExternal(cx, name, args, redirects, at);
  if (frame) checkHandlerArguments(frame, name, args, at);
  const call: Body = frame
    ? (cx) => callHandler(cx, frame, name, args, at)
    : (cx) => runBuiltinEcho(cx, args, at);
  return redirects.length === 0 ? call(cx) : runWithRedirects(cx, redirects, call, at);
}

/** Like `dispatchCommand`, for the name of an in-process utility. */
export function dispatchUtility(
  cx: Context,
  utility: Utility,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): MaybePromise<Value> {
  return findHandlerFrame(cx, utility.name)
    ? dispatchCommand(cx, utility.name, args, redirects, at)
    : runUtility(cx, utility, args, redirects, at);
}

export function findHandlerFrame(cx: Context, name: string): HandlerFrame | undefined {
  return (
    findNamedFrame(cx, name) ??
    (name === 'echo' ? undefined : findFrame(cx.shell.handlers, ({ catchAll }) => catchAll !== undefined))
  );
}

/** Like `spawnArgv`, this must come before the call's outputs are opened. */
export function checkHandlerArguments(
  frame: HandlerFrame,
  name: string,
  args: readonly Value[],
  at: Site,
): void {
  getHandler(frame, name).checkArguments?.(name, args, at);
}

function getHandler(frame: HandlerFrame, name: string): Handler {
  return frame.handlersByName.get(name) ?? frame.catchAll!;
}

function runBuiltinEcho(cx: Context, args: readonly Value[], at: Site): MaybePromise<Value> {
  cx.task.status = 0;
  if (!cx.auditRecorder) return echo(cx, args, at);
  return cx.auditRecorder.observeCommand(
    cx,
    'builtin',
    'echo',
    args,
    (teeContext) => echo(teeContext, args, at),
    at,
  );
}

/**
 * Calls the handler in `frame`. Like any function it shares its caller's shell, where `frame` is masked during
 * the call.
 */
export function callHandler(
  cx: Context,
  frame: HandlerFrame,
  name: string,
  args: readonly Value[],
  at: Site,
): MaybePromise<Value> {
  const handler = getHandler(frame, name);
  const { shell } = cx;
  const originalFrames = shell.handlers;
  const maskedFrames = withoutFrame(originalFrames, frame);
  const unmaskFrame = (): void => {
    shell.handlers =
      shell.handlers === maskedFrames ? originalFrames : withFrameRestored(shell.handlers, frame);
  };
  shell.handlers = maskedFrames;
  return whenSettled(
    () => handler(getNestedContext(cx, at), name, args.map(formatValue), at),
    (value) => {
      unmaskFrame();
      return value;
    },
    (thrown) => {
      unmaskFrame();
      throw addFrame(thrown, at);
    },
  );
}
