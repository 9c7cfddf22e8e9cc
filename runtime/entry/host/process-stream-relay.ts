/** Passes a child's output on to the host process's own standard output or error. */
import { memoizeByKey } from '../../base/memoize.ts';
import { processState } from '../../base/process-state.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { Run } from '../../core/run.ts';
import type { Sink } from '../../core/streams.ts';
import { createWriteFailure, flushOutput } from '../../io/descriptor-sink.ts';
import { StdioQueues } from '../../io/stdio-queues.ts';
import { toByteArray } from '../../os/descriptors.ts';
import { trySystemCall } from '../../os/errors.ts';
import { createHelperEnvironment } from '../../os/process-environment.ts';

const getQueues = /* @__PURE__ */ memoizeByKey((run: Run) => {
  const queues = new StdioQueues(() => run.backend);
  run.atEnd(() => queues.clear());
  return queues;
});

/** A reader that stalls blocks only the child, as it would without the relay, and not the host's event loop. */
export class ProcessStreamRelay implements Sink {
  private drained: Promise<void> | undefined = undefined;
  private writeError: unknown = undefined;
  /** Once set, the writer is a background job, which may still write after the queues are closed. */
  private hasCommandEnded = false;

  constructor(
    private readonly destination: Sink,
    private readonly streamNumber: number,
  ) {}

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    this.throwIfFailed(at);
    flushOutput();
    const queues = this.hasCommandEnded ? undefined : getQueues(cx.run);
    if (!queues?.write(this.streamNumber, toByteArray(data), (error) => (this.writeError = error)))
      return this.destination.write(cx, data, at);
    this.drained = queues.waitForDrain(this.streamNumber);
    if (this.drained) cx.task.throttle(this.drained);
  }

  /** Called when the command has ended. Waits until its output is written, unless the task is cancelled. */
  async finish({ task }: Context, at: Site): Promise<void> {
    this.hasCommandEnded = true;
    if (this.drained && !task.cause) await task.wait(this.drained, at);
    if (!task.cause) this.throwIfFailed(at);
  }

  /** A daemon must not get SIGPIPE when the call or the host ends, so a `cat` takes over the relay. */
  adoptPipe(descriptor: number): void {
    trySystemCall(() =>
      process
        .getBuiltinModule('node:child_process')
        .spawn('cat', {
          cwd: '/',
          detached: true,
          env: createHelperEnvironment(),
          stdio: [descriptor, this.streamNumber, 'ignore'],
        })
        .on('error', () => undefined)
        .unref(),
    );
  }

  /** If the host exits first, the command must still be able to write while it handles the watchdog's SIGTERM. */
  trackPipe(descriptor: number): () => void {
    const handovers = (processState.pipeHandovers ??= new Set());
    const handOver = (): void => this.adoptPipe(descriptor);
    if (handovers.size === 0) process.on('exit', handOverPipes);
    handovers.add(handOver);
    return () => {
      if (handovers.delete(handOver) && handovers.size === 0) process.off('exit', handOverPipes);
    };
  }

  private throwIfFailed(at: Site): void {
    if (!this.writeError) return;
    throw createWriteFailure(
      this.streamNumber === 1 ? 'standard output' : 'standard error',
      this.writeError,
      at,
    );
  }
}

function handOverPipes(): void {
  for (const handOver of processState.pipeHandovers!) handOver();
}
