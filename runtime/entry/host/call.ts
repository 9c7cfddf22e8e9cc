import type { Body } from '../../core/calls/callable.ts';
import { andThen } from '../../base/maybe-promise.ts';
import { SYNTHETIC_SITE } from '../../base/site.ts';
import type { Run, RunOptions } from '../../core/run.ts';
import { registerSecretVariables } from '../../core/secrets.ts';
import { runProgram, type ProgramOptions } from '../run-program.ts';
import type { SuppliedInput } from '../../io/supplied-input.ts';
import { captureOutput } from '../../io/capture.ts';
import type { Sink } from '../../core/streams.ts';
import { Task } from '../../core/task.ts';
import { Failure } from '../../base/failure.ts';
import type { Context } from '../../core/context.ts';
import { changeDirectory } from '../../core/directory.ts';
import { Environment } from '../../core/environment.ts';
import { enterGrant } from '../../features/grants/grant.ts';
import { withProfiles, type Profile } from '../../features/grants/profiles.ts';
import { withHandlers } from '../../features/handlers/handlers.ts';
import type { Value } from '../../values/value.ts';
import { describeTimeout, watchCancellation } from './cancellation.ts';
import { adaptCommandHandler } from './commands.ts';
import { toHostError } from './errors.ts';
import { createCommandObserver } from './failed-commands.ts';
import { createHostSource } from './input.ts';
import type { ResolvedOptions } from './options.ts';
import { captureAndCopyOutput, combineSinks } from './output-copy.ts';
import { createHostSink, type HostSink } from './output.ts';

/** Settings that were fixed when the library was built. */
export interface LibraryRunSettings extends RunOptions {
  readonly profiles?: readonly Profile[] | undefined;
}

/** How a call through `.lines` or `.result` differs from a plain one. */
export interface CallVariant {
  /** Replaces the process's stream. A `stdout` or `stderr` option still receives the output too. */
  readonly stdout?: Sink;
  readonly stderr?: Sink;
  /** Cancelling it cancels the call. */
  readonly task?: Task;
  /** The call returns `null`, and does not capture its output. */
  readonly discardsValue?: boolean;
}

/**
 * Runs `body` in a new `Run`, which shares no state with other calls. If `capturesOutput`, the result is the
 * output of `body`.
 */
export async function runCall(
  body: Body,
  settings: LibraryRunSettings,
  options: ResolvedOptions,
  capturesOutput = false,
  variant: CallVariant = {},
): Promise<Value> {
  const { signal, timeout, setUpShell } = options;
  const { task = new Task() } = variant;
  const stdin = options.stdin === undefined ? undefined : createHostSource(options.stdin);
  const hostStdout = createHostSink(options.stdout, 'standard output');
  const hostStderr = createHostSink(options.stderr, 'standard error');
  const stdout = combineSinks(hostStdout, variant.stdout);
  const stderr = combineSinks(hostStderr, variant.stderr);
  const environment = options.env && new Environment(options.env);
  const runBody: Body = (cx) => {
    if (!capturesOutput) return body(cx);
    return stdout ? captureAndCopyOutput(cx, body) : captureOutput(cx, body, SYNTHETIC_SITE);
  };
  const scopedBody: Body = (outer) => {
    const cx = applyCallOptions(outer, options);
    return setUpShell ? andThen(setUpShell(cx, options.cwd), () => runBody(cx)) : runBody(cx);
  };
  const restrictedBody = settings.profiles ? withProfiles(settings.profiles, scopedBody) : scopedBody;

  let run: Run | undefined;
  const program: Body = (cx) => {
    run = cx.run;
    if (options.env) registerSecretVariables(run, options.env);
    // Otherwise nothing outside the call needs the event loop, so loops do not have to yield.
    if (signal || timeout || variant.task || hostStdout?.hasBackpressure || hostStderr?.hasBackpressure) {
      run.requireYielding();
      run.atEnd(task.onCancel((cause) => cx.run.root.cancel(cause)));
    }
    task.throwIfCancelled(SYNTHETIC_SITE);
    return restrictedBody(cx);
  };

  // Copying `settings` would double the cost of a call that only computes.
  const programOptions: ProgramOptions =
    stdin || stdout || stderr || environment || options.stdout || options.stderr
      ? {
          ...settings,
          observeCommand: createCommandObserver(options),
          scope: { stdin, stdout, stderr, environment },
        }
      : settings;

  const stopWatching = watchCancellation(task, options);
  try {
    try {
      return await runProgram(program, programOptions);
    } finally {
      // Workers and cleanups write until the run has ended, so the sinks finish after it.
      if (stdin || hostStdout || hostStderr) await finishStreams(stdin, [hostStdout, hostStderr], task);
    }
  } catch (thrown) {
    throw toHostError(describeTimeout(thrown, task, timeout), run, signal);
  } finally {
    stopWatching();
  }
}

/** Waits for the pending writes, unless `task` is cancelled, and throws the first failure of any stream. */
async function finishStreams(
  stdin: SuppliedInput | undefined,
  sinks: readonly (HostSink | undefined)[],
  task: Task,
): Promise<void> {
  stdin?.close();
  for (const sink of sinks) {
    const drained = sink?.finish();
    if (drained && !sinks.some((other) => other?.failure)) await task.wait(drained, SYNTHETIC_SITE);
  }
  for (const sink of sinks) if (sink?.failure) throw sink.failure;
}

function applyCallOptions(cx: Context, { cwd, grants, handlers, handler }: ResolvedOptions): Context {
  if (cwd !== undefined) {
    // This sets the initial directory and is not a `within` scope, so `cd` still works in the call.
    const errorMessage = changeDirectory(cx, cwd);
    if (errorMessage) throw new Failure(`the option cwd: ${errorMessage}`, SYNTHETIC_SITE);
  }
  const grantedContext = grants.reduce<Context>(
    (outer, grant) => enterGrant(outer, grant, SYNTHETIC_SITE),
    cx,
  );
  if (!handlers && !handler) return grantedContext;
  const namedHandlers = Object.entries(handlers ?? {}).map(
    ([name, commandHandler]) => [name, adaptCommandHandler(commandHandler)] as const,
  );
  return withHandlers(grantedContext, new Map(namedHandlers), handler && adaptCommandHandler(handler));
}
