import type { Body } from '../core/calls/callable.ts';
import { updateFailure } from '../base/failure.ts';
import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import { pollIfOverdue } from '../core/task.ts';
import { formatValue } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { createNotFoundFailure, createNotExecutableFailure } from './command-failures.ts';
import { withInputs, type Redirect } from './redirects/redirect.ts';
import { resolveCommand, type Resolution } from './resolve-command.ts';
import { spawnArgv, type InProcessRunner, type Launcher } from './spawn-argv.ts';
import { findSystemProgram, invalidateSystemPrograms } from './system-programs.ts';

/** The in-process implementation of the system's program `name`. */
export interface Utility {
  readonly name: string;
  readonly run: InProcessRunner;
}

/**
 * Runs an external command. A `name` with a `/` or a leading `~` is a path; any other is searched for on
 * PATH.
 */
export async function runExternal(
  cx: Context,
  name: string,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
  launcher?: Launcher,
): Promise<Value> {
  try {
    return await runProgram(
      cx,
      name,
      args,
      redirects,
      at,
      (cx) => resolveCommand(cx, name),
      undefined,
      launcher,
    );
  } finally {
    invalidateSystemPrograms(cx.run);
  }
}

/** Like `runExternal`, but runs `utility` in place of the system's program of the same name. */
export function runUtility(
  cx: Context,
  utility: Utility,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): MaybePromise<Value> {
  // No child is awaited, so nothing else lets signals, workers and a host's event loop run between commands.
  const polled = cx.run.mustYield || !cx.run.options.ownsProcess ? pollIfOverdue() : undefined;
  return polled
    ? polled.then(() => startUtility(cx, utility, args, redirects, at))
    : startUtility(cx, utility, args, redirects, at);
}

function startUtility(
  cx: Context,
  { name, run }: Utility,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): MaybePromise<Value> {
  const file = findSystemProgram(cx, name);
  if (file === undefined) return runExternal(cx, name, args, redirects, at);
  return cx.permissions || cx.auditRecorder || redirects.length > 0
    ? runProgram(cx, name, args, redirects, at, () => ({ file }), run)
    : spawnArgv(cx, name, file, args, redirects, at, run);
}

function runProgram(
  cx: Context,
  name: string,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
  resolve: (cx: Context) => Resolution,
  runInProcess?: InProcessRunner,
  launcher?: Launcher,
): MaybePromise<Value> {
  const runCall: Body = (cx) => {
    const { file, relativePath, nonExecutablePath } = resolve(cx);
    cx.permissions?.authorizeCommand(cx, name, file, at);
    return withInputs(cx, redirects, (cx) => {
      // A grant has checked `file`. Without one, a relative path also works where the absolute one does not.
      const path = cx.permissions ? file : (relativePath ?? file);
      if (path !== undefined) return spawnArgv(cx, name, path, args, redirects, at, runInProcess, launcher);
      const failure =
        nonExecutablePath === undefined
          ? createNotFoundFailure(name, args.length === 0 && cx.stdout !== cx.uncapturedStdout, at)
          : createNotExecutableFailure(name, nonExecutablePath, at);
      throw updateFailure(failure, { failedCommand: { argv: [name, ...args.map(formatValue)] } });
    });
  };
  return cx.auditRecorder
    ? cx.auditRecorder.observeCommand(cx, 'external', name, args, runCall, at)
    : runCall(cx);
}
