import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Body } from '../core/calls/callable.ts';
import { getChildEnvironment } from '../core/child-environment.ts';
import type { Context } from '../core/context.ts';
import type { SpawnRequest } from '../core/permission-checker.ts';
import { getSystemDirectory, getWorkingDirectory } from '../core/paths.ts';
import { expandTilde } from '../core/path-expansion.ts';
import type { Value } from '../values/value.ts';
import { guardArgv } from './argv.generated.ts';
import { runChild } from './child.ts';
import { getExitStatus, createTerminationFailure, decodeSandboxTermination } from './command-failures.ts';
import { checkExecutableFormat, describeCarriageReturn } from './spawn-failures.ts';
import { withOutputs, type Redirect } from './redirects/redirect.ts';
import { getTracer } from './trace.ts';

/** Runs a command without a process. It may call `spawn` to run the program, with `argv` or with another. */
export type InProcessRunner = (
  cx: Context,
  argv: readonly string[],
  spawn: (cx: Context, argv: readonly string[]) => Promise<Value>,
  at: Site,
) => MaybePromise<Value>;

/** Takes the place of `runChild`, for `exec`. */
export interface Launcher {
  /** Called once the call has been checked and its redirects are open. */
  prepare(file: string): Promise<void>;
  readonly runChild: typeof runChild;
}

/**
 * The only route from ral values to a process. `guardArgv` and the active grant check the call before any
 * output is opened, so a rejected call creates and changes no file.
 */
export function spawnArgv(
  cx: Context,
  name: string,
  file: string,
  args: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
  runInProcess?: InProcessRunner,
  launcher?: Launcher,
): MaybePromise<Value> {
  const argv = [expandTilde(cx, name), ...guardArgv(name, args, at)];
  const trace = getTracer(cx, at);
  const createRequest = (): SpawnRequest => ({ file, argv, environment: getChildEnvironment(cx) });
  const authorized = cx.permissions?.authorizeSpawn(cx, name, createRequest(), at);
  const sandbox = authorized?.sandbox;
  const spawnChild = async (cx: Context, spawnedArgv: readonly string[]): Promise<Value> => {
    const request = { ...(authorized ?? createRequest()), argv: spawnedArgv };
    const launch = launcher?.runChild ?? runChild;
    const termination = sandbox
      ? decodeSandboxTermination(await sandbox.withStreams(cx, (cx) => launch(cx, name, request, at)))
      : await launch(cx, name, request, at);
    if (getExitStatus(termination) !== 0) {
      const cause = describeCarriageReturn({ file, directory: getSystemDirectory(cx, at) });
      throw createTerminationFailure(name, argv, termination, at, cause);
    }
    cx.task.status = 0;
    return null;
  };
  const { observeCommand } = cx.run.options;
  const spawn: typeof spawnChild = observeCommand
    ? (cx, spawnedArgv) => observeCommand(cx, argv, (cx) => spawnChild(cx, spawnedArgv), at)
    : spawnChild;
  if (runInProcess && !sandbox && !trace && redirects.length === 0) return runInProcess(cx, argv, spawn, at);
  const run = (cx: Context): MaybePromise<Value> =>
    runInProcess && !sandbox ? runInProcess(cx, argv, spawn, at) : spawn(cx, authorized?.argv ?? argv);
  const runTraced: Body = trace
    ? (cx) => trace(cx, argv, getWorkingDirectory(cx), async (cx) => run(cx), at)
    : run;
  const runPrepared: Body = launcher ? (cx) => launcher.prepare(file).then(() => runTraced(cx)) : runTraced;
  const runWithOutputs = (): MaybePromise<Value> => withOutputs(cx, redirects, runPrepared);
  if (!sandbox) return runWithOutputs();
  const runInSandbox = async (): Promise<Value> => {
    checkExecutableFormat(name, { file, directory: getSystemDirectory(cx, at) }, at);
    return runWithOutputs();
  };
  return runInSandbox().finally(() => sandbox.release());
}
