import { andThen, whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import { ConditionVariable } from '../base/condition-variable.ts';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { CHUNK_SIZE, getErrorDescription } from '../os/descriptors.ts';
import { SharedPipe } from '../os/shared-pipe.ts';
import { waitForImmediate } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { openPipe, getBackend } from '../core/backend.ts';
import { BrokenPipe } from './broken-pipe.ts';
import { RefCount } from '../base/ref-count.ts';
import { BufferSink } from './buffer-sink.ts';
import type { Sink, Source } from '../core/streams.ts';

/**
 * Connects a writer to a reader. It is an in-memory queue until a child needs a descriptor for either end;
 * from then on the queue drains into an OS pipe.
 */
export class Pipe {
  readonly sink: Sink = {
    write: (cx, data, at) => this.#write(cx, data, at),
    getChildDescriptor: (cx, at) =>
      andThen(this.#createOsPipe(cx, at), ({ ends }) =>
        this.#isDrained() ? ends.write : cx.task.wait(this.#waitForDrain(), at).then(() => ends.write),
      ),
    isInMemory: () => !this.#osPipeCreation,
    retain: () => this.#writerRefCount.retain(),
    markStandardError: () => void (this.hasStandardError = true),
  };

  readonly source: Source = {
    isTerminal: false,
    read: (cx, at) => this.#read(cx, at),
    peek: () =>
      this.#writerIsDone && !this.#readerIsDone && !this.#osPipeCreation ? this.#queue.getBytes() : undefined,
    getChildDescriptor: (cx, at) => andThen(this.#createOsPipe(cx, at), ({ ends }) => ends.read),
  };

  /** Set if written bytes could not be delivered. */
  failure: Failure | undefined = undefined;
  hasStandardError = false;
  readonly #writerRefCount = new RefCount(() => {
    this.#writerIsDone = true;
    this.#updateState();
  });
  readonly #queue = new BufferSink();
  #osPipe: SharedPipe | undefined = undefined;
  #osPipeCreation: MaybePromise<SharedPipe> | undefined = undefined;
  #isDraining = false;
  #isUpdateScheduled = false;
  #writerIsDone = false;
  #readerIsDone = false;
  #nextDrain: Promise<void> | undefined = undefined;
  readonly #stateChange = new ConditionVariable();

  get isReaderDone(): boolean {
    return this.#readerIsDone;
  }

  /** The bytes already written can still be read. */
  closeWriter(): void {
    this.#writerRefCount.release();
  }

  /** Drops the unread bytes. The next write throws `BrokenPipe`. */
  closeReader(): void {
    this.#readerIsDone = true;
    this.#updateState();
  }

  close(): void {
    this.#writerIsDone = true;
    this.closeReader();
  }

  #write(cx: Context, data: string | Uint8Array, at: Site): void {
    if (this.#readerIsDone) throw this.failure ?? new BrokenPipe();
    this.#queue.write(cx, data, at);
    if (this.#queue.size >= CHUNK_SIZE) {
      if (!this.#nextDrain) this.#updateState();
      if (!this.#isDrained()) cx.task.throttle(this.#waitForDrain());
    } else if (!this.#isUpdateScheduled) {
      // Small writes are coalesced until the writer yields to the event loop.
      this.#isUpdateScheduled = true;
      void waitForImmediate().then(() => {
        this.#isUpdateScheduled = false;
        this.#updateState();
      });
    }
  }

  #read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined> {
    if (this.#readerIsDone) return undefined;
    if (this.#osPipe) return readOsPipe(cx, this.#osPipe, at);
    if (this.#queue.size > 0) {
      this.#stateChange.notify();
      return this.#takeQueue();
    }
    return this.#writerIsDone
      ? undefined
      : cx.task.wait(this.#stateChange.wait(), at).then(() => this.#read(cx, at));
  }

  #createOsPipe(cx: Context, at: Site): MaybePromise<SharedPipe> {
    const backend = getBackend(cx.run, at);
    return (this.#osPipeCreation ??= andThen(openPipe(backend, at, true), (ends) => {
      this.#osPipe = new SharedPipe(backend, ends);
      this.#updateState();
      return this.#osPipe;
    }));
  }

  /** Drains the queue into the OS pipe, closes the finished ends, and notifies the waiters. */
  #updateState(): void {
    const osPipe = this.#osPipe;
    if (osPipe && !this.#isDrained() && !this.#isDraining) this.#drainInto(osPipe);
    if (this.#readerIsDone) osPipe?.closeReadEnd();
    if (this.#writerIsDone && this.#isDrained()) osPipe?.writer.close();
    this.#stateChange.notify();
  }

  #drainInto(osPipe: SharedPipe): void {
    const recordFailure = (error: unknown): void => {
      if (!this.#readerIsDone)
        this.failure = new Failure(`cannot write to a pipe: ${getErrorDescription(error)}`, undefined);
      this.#readerIsDone = true;
    };
    const written = whenSettled(
      () => osPipe.writer.write(this.#takeQueue()),
      () => undefined,
      recordFailure,
    );
    if (!(written instanceof Promise)) return;
    this.#isDraining = true;
    void written.then(() => {
      this.#isDraining = false;
      this.#updateState();
    });
  }

  #takeQueue(): Uint8Array {
    const bytes = this.#queue.getBytes();
    this.#queue.clear();
    return bytes;
  }

  #isDrained(): boolean {
    return this.#readerIsDone || (this.#queue.size === 0 && !this.#isDraining);
  }

  /** Requires that `isDrained()` is false. */
  #waitForDrain(): Promise<void> {
    return (this.#nextDrain ??= this.#stateChange.wait().then(() => {
      this.#nextDrain = undefined;
      return this.#isDrained() ? undefined : this.#waitForDrain();
    }));
  }
}

function readOsPipe(cx: Context, osPipe: SharedPipe, at: Site): MaybePromise<Uint8Array | undefined> {
  try {
    const chunk = osPipe.read();
    return chunk instanceof Promise ? cx.task.wait(chunk, at) : chunk;
  } catch (error) {
    throw new Failure(`cannot read from a pipe: ${getErrorDescription(error)}`, at);
  }
}
