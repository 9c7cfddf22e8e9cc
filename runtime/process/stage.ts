import { Exit } from '../base/failure.ts';
import type { Context } from '../core/context.ts';
import type { Pipe } from '../io/pipe.ts';
import type { StagedOutput } from './redirects/staged-output.ts';
import type { Task } from '../core/task.ts';

/** Ends a stage that was about to commit a `>` after an earlier stage had failed. It cannot be caught. */
export class UpstreamFailure extends Exit {
  constructor() {
    super(1);
  }
}

/** Ends the script after a successful `exec`. Unlike `exit 0`, it does not hide the failure of another stage. */
export class CompletedExec extends Exit {
  constructor() {
    super(0);
  }
}

/** Keyed by task, so that a cleanup or a worker is not part of the stage that started it. */
const stagesByTask = /* @__PURE__ */ new WeakMap<Task, Stage>();

/** The state of a pipeline stage that its redirects and later stages depend on. */
export class Stage {
  /** Set before the stage's pipe is closed, so before the next stage can reach the end of its input. */
  hasFailed = false;
  /** The `getFileId` of the file that its `2>` or `2>>` has open. */
  errorFileId: string | undefined = undefined;
  /** The `>` outputs that the pipeline commits or aborts when all its stages have ended. */
  readonly deferredOutputs: StagedOutput[] = [];

  constructor(
    task: Task,
    /** The stage that feeds this one. For the first stage of a nested pipeline, it is in the outer one. */
    readonly upstream: Stage | undefined,
    private readonly output: Pipe | undefined,
  ) {
    stagesByTask.set(task, this);
  }

  get hasFailedUpstream(): boolean {
    return this.upstream !== undefined && (this.upstream.hasFailed || this.upstream.hasFailedUpstream);
  }

  get isReaderDone(): boolean {
    return this.output?.isReaderDone === true;
  }

  /** Whether this stage or an earlier one sends standard error down the pipeline. */
  get pipesStandardError(): boolean {
    return Boolean(this.output?.hasStandardError || this.upstream?.pipesStandardError);
  }
}

export function findStage(cx: Context): Stage | undefined {
  return stagesByTask.get(cx.task);
}

/** Makes `task`, which `parent` waits for, part of the same stage. */
export function inheritStage(task: Task, parent: Task): void {
  const stage = stagesByTask.get(parent);
  if (stage) stagesByTask.set(task, stage);
}

/** Commits `outputs` in order. After a cancellation or a failure, aborts those that remain and throws. */
export async function commitOutputs(cx: Context, outputs: readonly StagedOutput[]): Promise<void> {
  for (const [index, output] of outputs.entries()) {
    try {
      cx.task.throwIfCancelled(output.file.at);
      if (findStage(cx)?.hasFailedUpstream) throw new UpstreamFailure();
      await output.commit();
    } catch (thrown) {
      throw await abortOutputs(outputs.slice(index), thrown);
    }
  }
}

/** Aborts `outputs` because of `thrown`, and returns the exception to throw instead. */
export async function abortOutputs(outputs: readonly StagedOutput[], thrown: unknown): Promise<unknown> {
  let annotated = thrown;
  for (const output of outputs) annotated = await output.abort(annotated);
  return annotated;
}
