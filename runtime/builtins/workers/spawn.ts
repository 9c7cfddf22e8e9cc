import type { Body } from '../../core/calls/callable.ts';
import { whenSettled } from '../../base/maybe-promise.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import type { Sink } from '../../core/streams.ts';
import { Task } from '../../core/task.ts';
import { addFrame } from '../../base/call-stack.ts';
import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { runAudit } from '../../features/audit/audit.ts';
import type { Context } from '../../core/context.ts';
import { retainDirectory } from '../../core/directory-references.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { Handle } from '../../features/workers/handle.ts';
import { LinePrefixSink } from '../../features/workers/line-prefix-sink.ts';
import { recordUnobservedFailure } from '../../features/workers/unobserved-failures.ts';
import { startWorker, createWorkerContext } from '../../features/workers/worker.ts';
import { expectBlockBody } from '../expect-block.ts';

/** The sinks to which a worker writes instead of its buffers. */
interface LiveOutput {
  readonly stdout: Sink;
  readonly stderr: Sink;
  /** Called when the worker has ended. */
  readonly release: (() => void) | undefined;
}

interface WorkerOptions {
  readonly live?: LiveOutput;
  /** For `defer`, whose worker succeeds with a report: the failure that the report describes. */
  readonly getAuditedFailure?: () => Failure | undefined;
}

export function spawnWorker(cx: Context, block: Value, at: Site): Handle {
  return launchWorker(cx, '<block>', expectBlockBody(block, at), at);
}

export function defer(cx: Context, block: Value, at: Site): Handle {
  const body = expectBlockBody(block, at);
  let failure: Failure | undefined;
  const recordingBody: Body = (audited) =>
    whenSettled(
      () => body(audited),
      (value) => value,
      (thrown) => {
        if (thrown instanceof Failure) failure = addFrame(thrown, at);
        throw thrown;
      },
    );
  const auditedBody: Body = (worker) => runAudit(worker, recordingBody, at);
  return launchWorker(cx, '<block>', auditedBody, at, { getAuditedFailure: () => failure });
}

export function watchWorker(cx: Context, label: Value, block: Value, at: Site): Handle {
  const name = expectString(label, at);
  const body = expectBlockBody(block, at);
  const destination = cx.uncapturedStdout.unordered ?? cx.uncapturedStdout;
  const stdout = new LinePrefixSink(`[${name}] `, destination);
  const stderr = new LinePrefixSink(`[${name}:err] `, destination);
  const watchedBody: Body = async (worker) => {
    try {
      return await body(worker);
    } finally {
      stdout.finish(worker, at);
      stderr.finish(worker, at);
    }
  };
  // The worker outlives any redirect on this call, and must still be able to write to its file.
  return launchWorker(cx, '<watch>', watchedBody, at, {
    live: { stdout, stderr, release: destination.retain?.() },
  });
}

/** The worker belongs to the whole run, so interrupting or cancelling its spawner leaves it running. */
function launchWorker(cx: Context, label: string, body: Body, at: Site, options: WorkerOptions = {}): Handle {
  const { live, getAuditedFailure } = options;
  const { root } = cx.run;
  const isSpawnedByCleanup = root.cause !== undefined && cx.task.cause === undefined;
  const task = new Task(root, { background: true, shielded: isSpawnedByCleanup });
  const buffers = { stdout: new BufferSink(), stderr: new BufferSink() };
  const handle = new Handle(label, task, buffers.stdout, buffers.stderr);
  const { stdout, stderr } = live ?? buffers;
  // The call depth restarts at 0, so a chain of workers that each spawn the next is unbounded.
  const worker = createWorkerContext(cx, task, stdout, stderr).with({ depth: 0 });
  // The worker keeps its directory open after its spawner has left it.
  retainDirectory(cx);
  retainDirectory(worker);
  startWorker(worker, body, (result) => {
    const outcome = addFrame(result, at);
    live?.release?.();
    handle.stop(outcome);
    if (!task.cause && !root.cause)
      recordUnobservedFailure(cx.run, handle, getAuditedFailure?.() ?? outcome, at);
  });
  return handle;
}
