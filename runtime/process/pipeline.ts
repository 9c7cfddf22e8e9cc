import type { Body } from '../core/calls/callable.ts';
import { andThen, whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import { Exit, Failure, isSuccessfulExit, updateFailure, type FailedCommand } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { Value } from '../values/value.ts';
import { BrokenPipe, SigpipeFailure } from '../io/broken-pipe.ts';
import { Pipe } from '../io/pipe.ts';
import { RedirectedInput } from '../io/redirected-input.ts';
import { abortOutputs, commitOutputs, CompletedExec, findStage, Stage, UpstreamFailure } from './stage.ts';
import { createCancellationFailure, Task } from '../core/task.ts';

interface StageOutcome {
  readonly stage: Stage;
  readonly value: Value;
  readonly status: number;
  readonly thrown?: unknown;
  /** The stage ended with a broken pipe after its reader had finished, which is not a failure. */
  readonly isTruncated?: boolean;
}

/** Runs the stages concurrently, waits for all of them, and commits their `>` outputs if none has failed. */
export function runPipeline(cx: Context, bodies: readonly Body[], at: Site): MaybePromise<Value> {
  const release = cx.run.requireYielding();
  const pipes = bodies.slice(1).map(() => new Pipe());
  let stage = findStage(cx)?.upstream;
  const running = bodies.map((body, index) => {
    const task = new Task(cx.task);
    stage = new Stage(task, stage, pipes[index]);
    return runStage(cx, task, stage, body, pipes[index - 1], pipes[index]);
  });
  const isAsync = running.some((outcome) => outcome instanceof Promise);
  return andThen(isAsync ? Promise.all(running) : (running as StageOutcome[]), (outcomes) => {
    release();
    if (pipes.some((pipe) => pipe.hasStandardError)) cx.stdout.markStandardError?.('piped');
    const thrownValues = [...pipes.map(({ failure }) => failure), ...outcomes.map(({ thrown }) => thrown)];
    const thrown = cx.task.cause
      ? updateFailure(createCancellationFailure(cx.task.cause, at), {
          failedCommand: findFailedCommand(thrownValues),
        })
      : selectThrown(thrownValues);
    const hasDeferredOutputs = outcomes.some(({ stage }) => stage.deferredOutputs.length > 0);
    const hasFailed =
      Boolean(cx.task.cause) ||
      thrownValues.some((stageThrown) => stageThrown && !isSuccessfulExit(stageThrown));
    return andThen(hasDeferredOutputs ? finishOutputs(cx, outcomes, hasFailed, thrown) : undefined, () => {
      if (thrown) throw thrown;
      cx.task.throwIfCancelled(at);
      const last = outcomes.at(-1)!;
      cx.task.status = last.status;
      return last.value;
    });
  });
}

function findFailedCommand(thrownValues: readonly unknown[]): FailedCommand | undefined {
  return thrownValues
    .map((thrown) => (thrown instanceof Failure ? thrown.failedCommand : undefined))
    .find(Boolean);
}

/** An `exit` has priority, then a failure that skips fallbacks, then the failure of the earliest stage. */
function selectThrown(thrownValues: readonly unknown[]): unknown {
  const causes = thrownValues.filter(
    (thrown) => thrown && !(thrown instanceof UpstreamFailure || thrown instanceof CompletedExec),
  );
  return (
    causes.find((thrown) => thrown instanceof Exit) ??
    causes.find((thrown) => thrown instanceof Failure && thrown.skipsFallbacks) ??
    causes[0] ??
    thrownValues.find(Boolean)
  );
}

async function finishOutputs(
  cx: Context,
  outcomes: readonly StageOutcome[],
  hasFailed: boolean,
  thrown: unknown,
): Promise<void> {
  const listOutputs = (selected: readonly StageOutcome[]): Stage['deferredOutputs'] =>
    selected.flatMap(({ stage }) => stage.deferredOutputs);
  if (hasFailed) throw await abortOutputs(listOutputs(outcomes), thrown);
  await abortOutputs(listOutputs(outcomes.filter(({ isTruncated }) => isTruncated)), new BrokenPipe());
  await commitOutputs(cx, listOutputs(outcomes.filter(({ isTruncated }) => !isTruncated)));
}

function runStage(
  cx: Context,
  task: Task,
  stage: Stage,
  body: Body,
  input: Pipe | undefined,
  output: Pipe | undefined,
): MaybePromise<StageOutcome> {
  task.status = cx.task.status;
  const stdin = input && new RedirectedInput(input.source);
  const stageContext = cx.with({
    task,
    shell: { ...cx.shell },
    stdin: stdin ?? cx.stdin,
    stdout: output?.sink ?? cx.stdout,
    uncapturedStdout: output?.sink ?? cx.uncapturedStdout,
  });
  const endStage = (value: Value, bodyThrown?: unknown, isTruncated = false): StageOutcome => {
    const inputFailure = stdin?.close();
    const thrown = bodyThrown ?? inputFailure;
    stage.hasFailed = thrown !== undefined && !isSuccessfulExit(thrown);
    task.finish();
    input?.closeReader();
    output?.closeWriter();
    return { stage, value, status: task.status, thrown, isTruncated };
  };
  return whenSettled(
    () => body(stageContext),
    endStage,
    (thrown) => {
      if (!output || !(thrown instanceof BrokenPipe || thrown instanceof SigpipeFailure))
        return endStage(null, thrown);
      // This process keeps the read end open until the reader's stage has ended, so a write to
      // `output` cannot break earlier, even if the reader has closed its own descriptor.
      if (output.isReaderDone) return endStage(null, undefined, true);
      // Unless the stage could reach `cx.stdout`, an enclosing pipeline must not ignore the signal either.
      const isUnrelated = thrown instanceof SigpipeFailure && cx.stderr !== cx.stdout;
      return endStage(null, isUnrelated ? new Failure(thrown.message, thrown.at, thrown) : thrown);
    },
  );
}
