import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Failure } from '../../base/failure.ts';
import { toByteArray, fs } from '../../os/descriptors.ts';
import { PipeWriter } from '../../os/pipe-writer.ts';
import type { Context } from '../../core/context.ts';
import { getBackend } from '../../core/backend.ts';
import { WriteQueue, pollForStalls } from '../../io/write-queue.ts';
import { BrokenPipe } from '../../io/broken-pipe.ts';
import {
  DescriptorSink,
  flushOutput,
  flushAndCheckErrors,
  createWriteFailure,
} from '../../io/descriptor-sink.ts';
import { RefCount } from '../../base/ref-count.ts';
import type { NamedFile } from '../../io/open-file.ts';
import type { Run } from '../../core/run.ts';
import { interceptSignals } from '../signals.ts';
import type { Sink } from '../../core/streams.ts';

/** A sink on the file that a redirect has opened. It owns the descriptor. */
export interface FileSink extends Sink {
  /** Waits until all written data has left the process, and throws if a write failed. */
  waitForWrites(cx: Context): MaybePromise<void>;
  /** Releases the redirect's own reference to the file. */
  release(): void;
}

export function createFileSink({ run }: Context, descriptor: number, file: NamedFile): FileSink {
  const isPipe = fs.fstatSync(descriptor).isFIFO();
  return isPipe ? createNamedPipeSink(run, descriptor, file) : createBlockingSink(descriptor, file);
}

function createBlockingSink(descriptor: number, { name }: NamedFile): FileSink {
  const sink = new DescriptorSink(descriptor, name);
  const { retain, release } = new RefCount(() => {
    sink.invalidateDescriptor();
    fs.closeSync(descriptor);
  });
  return {
    descriptor,
    write: (cx, data, at) => sink.write(cx, data, at),
    getChildDescriptor: () => descriptor,
    waitForWrites: () => flushAndCheckErrors(sink),
    retain,
    release,
  };
}

/** A blocking write would delay signal handlers, and stop a reader that is a worker of this process. */
function createNamedPipeSink(run: Run, descriptor: number, { name, at }: NamedFile): FileSink {
  const writer = new PipeWriter(getBackend(run, at), descriptor);
  // `descriptor` stays open after a stall, for the commands of a cleanup.
  const queue = new WriteQueue({ write: (bytes) => writer.write(bytes), close: () => undefined });
  // Loops pause for a full pipe only while `run.mustYield` is set.
  const releaseSignals = interceptSignals(run);
  const stopListening = onFirstSignal(run, () => pollForStalls(() => queue.closeIfStalled()));
  let failure: Failure | BrokenPipe | undefined;
  const { retain, release } = new RefCount(() => {
    failure ??= new BrokenPipe();
    queue.close();
    writer.close();
    stopListening();
    void releaseSignals();
  });
  const recordFailure = (error: unknown): void => void (failure = createWriteFailure(name, error, at));
  const throwIfFailed = (): void => {
    if (failure) throw failure;
  };
  const waitForWrites = (cx: Context): MaybePromise<void> =>
    andThen(queue.drained && cx.task.wait(queue.drained, at), throwIfFailed);
  return {
    write(cx, data) {
      flushOutput();
      if (!failure) queue.write(toByteArray(data), recordFailure);
      throwIfFailed();
      if (queue.drained) cx.task.throttle(queue.drained);
    },
    getChildDescriptor: (cx) => andThen(waitForWrites(cx), () => descriptor),
    waitForWrites,
    retain,
    release,
  };
}

/** Calls `listener` once a signal has cancelled `run`. Call the result to unregister it. */
function onFirstSignal(run: Run, listener: () => void): () => void {
  const notifyIfSignaled = (): void => {
    if (!run.signal) return;
    stopListening();
    listener();
  };
  const stopListening = run.root.onCancel(notifyIfSignaled);
  notifyIfSignaled();
  return stopListening;
}
