import { isSuccessfulExit } from '../base/failure.ts';
import { andThen, whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import type { Body } from '../core/calls/callable.ts';
import { Context, type Scope, type Shell } from '../core/context.ts';
import { Run, type RunOptions } from '../core/run.ts';
import { createShell } from '../core/shell.ts';
import { Task } from '../core/task.ts';
import { DescriptorSink, flushAndCheckErrors } from '../io/descriptor-sink.ts';
import { STANDARD_INPUT } from '../io/standard-streams.ts';
import type { Value } from '../values/value.ts';

/** Overrides for the directory, streams and environment that a program inherits from the process. */
export interface ProgramOptions extends RunOptions {
  readonly shell?: Partial<Shell> | undefined;
  readonly scope?:
    | Partial<Pick<Scope, 'stdin' | 'stdout' | 'stderr' | 'environment' | 'permissions' | 'auditRecorder'>>
    | undefined;
}

/** Runs `body` and returns its value, or throws its `Failure` or `Exit`. Its workers and children end first. */
export function runProgram(body: Body, options: ProgramOptions = {}): MaybePromise<Value> {
  const run = new Run(options);
  const cx = (run.rootContext = createRootContext(run, options));
  return whenSettled(
    () =>
      andThen(body(cx), (value) => {
        cx.task.throwIfCancelled(undefined);
        return value;
      }),
    (value) =>
      andThen(finishRun(cx), () => {
        if (run.deferredFailure) throw run.deferredFailure;
        return value;
      }),
    (thrown) => {
      run.hasFailed = !isSuccessfulExit(thrown);
      return andThen(finishRun(cx), () => {
        throw (!run.hasFailed && run.deferredFailure) || thrown;
      });
    },
  );
}

function finishRun({ run, stdout, stderr }: Context): MaybePromise<void> {
  const wasSignaled = run.signal !== undefined;
  return andThen(run.end(), () => {
    flushAndCheckErrors(stdout, stderr);
    // A signal that arrives during `run.end()` has not yet been raised in the program.
    if (run.signal && !wasSignaled) run.root.throwIfCancelled(undefined);
  });
}

function createRootContext(run: Run, { shell, scope }: ProgramOptions): Context {
  const stdout = scope?.stdout ?? new DescriptorSink(1, 'standard output');
  return new Context({
    ...scope,
    run,
    task: new Task(run.root),
    shell: createShell(shell),
    stdin: scope?.stdin ?? STANDARD_INPUT,
    stdout,
    uncapturedStdout: stdout,
    stderr: scope?.stderr ?? new DescriptorSink(2, 'standard error'),
  });
}
