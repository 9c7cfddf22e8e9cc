/** `.lines`: a call's standard output as an async iterator. */
import { ConditionVariable } from '../../base/condition-variable.ts';
import { Failure } from '../../base/failure.ts';
import { SYNTHETIC_SITE, type Site } from '../../base/site.ts';
import { LineReader } from '../../builtins/codecs/line-reader.ts';
import type { Context } from '../../core/context.ts';
import type { Sink } from '../../core/streams.ts';
import { createCancellationFailure, Task } from '../../core/task.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import type { CallVariant } from './call.ts';
import { toHostError } from './errors.ts';
import { RalError } from './ral-error.ts';

/** With this many bytes unread, the call pauses. */
const HIGH_WATER_MARK = 65_536;

type LineResult = IteratorResult<string, undefined>;

/** Holds the output that the iterator has not yet taken. */
class LineQueue implements Sink {
  /** Created by the first write. */
  reader: LineReader | undefined = undefined;
  /** Called after each write. */
  onWrite: (() => void) | undefined = undefined;
  private readonly buffer = new BufferSink();
  private readonly drainSignal = new ConditionVariable();

  constructor(private readonly callTask: Task) {
    callTask.onCancel(() => this.drainSignal.notify());
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    // The loop has been left.
    if (this.callTask.cause === 'cancelled') return;
    this.reader ??= new LineReader(cx, SYNTHETIC_SITE);
    this.buffer.write(cx, data, at);
    this.onWrite?.();
    // The cleanups of a cancelled call must not wait for the loop.
    if (this.buffer.size < HIGH_WATER_MARK || this.callTask.cause) return;
    cx.task.throttle(this.drainSignal.wait());
  }

  /** Moves the buffered output to `reader`. Returns false if there is none. */
  refillReader(): boolean {
    if (this.buffer.size === 0) return false;
    const bytes = this.buffer.getBytes();
    this.buffer.clear();
    this.drainSignal.notify();
    this.reader!.receiveChunk(bytes);
    return true;
  }
}

/**
 * Starts the call at the first `next`. It is not an async generator, which is several times slower, and whose
 * `return` waits for a pending `next`.
 */
export class LineIterator implements AsyncIterableIterator<string> {
  readonly #task = new Task();
  readonly #queue = new LineQueue(this.#task);
  readonly #startCall: (variant: CallVariant) => Promise<unknown>;
  readonly #signal: AbortSignal | undefined;
  /** Resolves when the call has ended. It never rejects. */
  #completion: Promise<void> | undefined = undefined;
  #outcome: { readonly error?: unknown } | undefined = undefined;
  #isClosed = false;
  /** The last result of `next` that has not settled. The next one waits for it. */
  #pendingRead: Promise<unknown> | undefined = undefined;

  constructor(startCall: (variant: CallVariant) => Promise<unknown>, signal: AbortSignal | undefined) {
    this.#startCall = startCall;
    this.#signal = signal;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<LineResult> {
    const value = this.#pendingRead ? undefined : this.#takeLine();
    if (value !== undefined) return Promise.resolve({ value, done: false });
    const read = this.#pendingRead?.then(() => this.#waitForLine()) ?? this.#waitForLine();
    const clearPendingRead = (): void => {
      if (this.#pendingRead === pendingRead) this.#pendingRead = undefined;
    };
    const pendingRead = (this.#pendingRead = read.then(clearPendingRead, clearPendingRead));
    return read;
  }

  /** Cancels the call, and waits until its commands have ended and its cleanups have run. */
  async return(): Promise<LineResult> {
    this.#isClosed = true;
    this.#task.cancel('cancelled');
    await this.#completion;
    return { value: undefined, done: true };
  }

  /** Returns the next line that is already decoded, unless the iteration must end. */
  #takeLine(): string | undefined {
    if (this.#isClosed || this.#signal?.aborted) return undefined;
    try {
      return this.#queue.reader?.next();
    } catch {
      // The reader throws again in `#waitForLine`.
      return undefined;
    }
  }

  async #waitForLine(): Promise<LineResult> {
    const queue = this.#queue;
    try {
      while (!this.#isClosed) {
        this.#completion ??= this.#runCall();
        if (this.#signal?.aborted) throw await this.#waitForAbortError();
        const value = queue.reader?.next();
        if (value !== undefined) return { value, done: false };
        if (queue.refillReader()) continue;
        if (!this.#outcome) await new Promise<void>((resolve) => (queue.onWrite = resolve));
        else if (queue.reader?.ended === false) queue.reader.receiveChunk(undefined);
        else if ('error' in this.#outcome) throw this.#outcome.error;
        else break;
      }
    } catch (thrown) {
      await this.return();
      throw thrown instanceof Failure ? createDecodingError(thrown) : thrown;
    }
    return this.return();
  }

  async #runCall(): Promise<void> {
    try {
      await this.#startCall({ stdout: this.#queue, task: this.#task, discardsValue: true });
      this.#outcome = {};
    } catch (error) {
      // `exit 0` only ends the output.
      this.#outcome = error instanceof RalError && error.status === 0 ? {} : { error };
    }
    this.#queue.onWrite?.();
  }

  /** The call may have succeeded before the abort, while some of its lines were unread. */
  async #waitForAbortError(): Promise<unknown> {
    await this.#completion;
    const failure = createCancellationFailure('aborted', SYNTHETIC_SITE);
    return this.#outcome!.error ?? toHostError(failure, undefined, this.#signal);
  }
}

function createDecodingError({ message }: Failure): RalError {
  return toHostError(
    new Failure(`cannot read the output with .lines: ${message}`, SYNTHETIC_SITE, {
      hint: 'to receive the bytes, pass a writable stream as the option stdout',
    }),
  );
}
