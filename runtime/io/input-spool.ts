import { andThen, whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import { Failure, toOutcome } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { InputMark, ReplayableSource } from './redirected-input.ts';
import { readAll } from './buffer-sink.ts';
import type { Source } from '../core/streams.ts';
import { createSuppliedInput, type SuppliedInput } from './supplied-input.ts';
import { Task } from '../core/task.ts';

const MAX_SPOOL_MIB = 64;

/** The chunks that were read since a mark. */
class Recording {
  private chunks: Uint8Array[] = [];
  byteCount = 0;
  hasOverflowed = false;

  append(chunk: Uint8Array): void {
    this.byteCount += chunk.length;
    this.hasOverflowed ||= this.byteCount > MAX_SPOOL_MIB * 2 ** 20;
    if (this.hasOverflowed) this.chunks = [];
    else this.chunks.push(chunk);
  }

  /** Removes and returns the last `byteCount` bytes. */
  removeLast(byteCount: number): Uint8Array[] {
    const removed: Uint8Array[] = [];
    for (let remaining = byteCount; remaining > 0 && this.chunks.length > 0;) {
      const chunk = this.chunks.pop()!;
      const start = Math.max(0, chunk.length - remaining);
      if (start > 0) this.chunks.push(chunk.subarray(0, start));
      removed.push(chunk.subarray(start));
      remaining -= chunk.length;
    }
    this.byteCount -= byteCount;
    return removed.reverse();
  }
}

/** The pipe through which children read from the spool. */
interface Feeder {
  readonly input: SuppliedInput;
  /** Stops writing to the pipe, and resolves to the bytes that no child has read. */
  stop(): Promise<Uint8Array>;
}

/**
 * Makes a stream replayable by recording it in memory as it is read. A child reads through a second
 * pipe, and the bytes that it leaves there are pushed back, so that later readers lose nothing.
 */
export class InputSpool implements ReplayableSource {
  /** The chunks to deliver before reading `source` again, the next one last. */
  private readonly buffered: Uint8Array[] = [];
  private readonly recordings = new Set<Recording>();
  /** Reads of `source` outlive the attempt that started them. */
  private readonly task = new Task();
  private sourceRead: Promise<void> | undefined = undefined;
  private isExhausted = false;
  private feeder: Feeder | undefined = undefined;
  /** Resolves when the position is up to date, after a feeder has been stopped. */
  private repositioning: Promise<void> | undefined = undefined;
  private failure: Failure | undefined = undefined;

  constructor(private readonly source: Pick<Source, 'read' | 'getChildDescriptor'>) {}

  read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined> {
    if (this.feeder) return this.feeder.input.read(cx, at);
    const pending = this.repositioning ?? this.fillBuffer(cx, at);
    if (pending) return cx.task.wait(pending, at).then(() => this.read(cx, at));
    if (this.failure) throw this.failure;
    return this.takeChunk();
  }

  getChildDescriptor(cx: Context, at: Site): MaybePromise<number> {
    if (this.repositioning)
      return cx.task.wait(this.repositioning, at).then(() => this.getChildDescriptor(cx, at));
    const isIdle = this.recordings.size === 0 && this.buffered.length === 0 && !this.sourceRead;
    if (isIdle && !this.feeder) return this.source.getChildDescriptor(cx, at);
    return (this.feeder ??= this.startFeeder(cx, at)).input.getChildDescriptor(cx, at);
  }

  mark(): InputMark {
    const recording = new Recording();
    this.reposition(() => this.recordings.add(recording));
    return {
      rewind: () => {
        if (recording.hasOverflowed)
          return `it read more than ${MAX_SPOOL_MIB} MiB of piped input, which is the most that can be replayed`;
        this.reposition(() => this.pushBack(recording.removeLast(recording.byteCount), recording));
        return undefined;
      },
      release: () => this.enqueue(() => this.recordings.delete(recording)),
    };
  }

  close(): Failure | undefined {
    const { failure } = this;
    this.task.cancel('cancelled');
    try {
      this.feeder?.input.close();
    } catch (thrown) {
      return failure ?? (thrown as Failure);
    }
    return failure;
  }

  /** Returns a promise if no chunk is available yet. */
  private fillBuffer(cx: Context, at: Site): Promise<void> | undefined {
    if (this.buffered.length > 0 || this.isExhausted) return undefined;
    if (this.sourceRead) return this.sourceRead;
    const receiveChunk = (chunk: Uint8Array | undefined): void => {
      this.sourceRead = undefined;
      if (chunk) this.buffered.unshift(chunk);
      else this.isExhausted = true;
    };
    const read = whenSettled(
      () => this.source.read(cx.with({ task: this.task }), at),
      receiveChunk,
      (thrown) => {
        this.recordFailure(thrown);
        receiveChunk(undefined);
      },
    );
    return read instanceof Promise ? (this.sourceRead = read) : undefined;
  }

  private takeChunk(): Uint8Array | undefined {
    const chunk = this.buffered.pop();
    if (chunk) for (const recording of this.recordings) recording.append(chunk);
    return chunk;
  }

  /** Makes `chunks` the next input, and removes them from every recording other than `origin`. */
  private pushBack(chunks: readonly Uint8Array[], origin?: Recording): void {
    const byteCount = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    for (const recording of this.recordings) if (recording !== origin) recording.removeLast(byteCount);
    for (const chunk of chunks.toReversed()) if (chunk.length > 0) this.buffered.push(chunk);
  }

  /** Stops the feeder, pushes back what it has not delivered, and then runs `action`. */
  private reposition(action: () => unknown): void {
    const unread = this.feeder?.stop();
    this.feeder = undefined;
    if (unread) this.enqueue(() => unread.then((bytes) => this.pushBack([bytes])));
    this.enqueue(action);
  }

  /** Runs `action` after the actions queued before it, and before the next read. */
  private enqueue(action: () => unknown): void {
    const result = andThen(this.repositioning, action);
    if (!(result instanceof Promise)) return;
    const repositioning = result
      .catch((thrown) => this.recordFailure(thrown))
      .then(() => {
        if (this.repositioning === repositioning) this.repositioning = undefined;
      });
    this.repositioning = repositioning;
  }

  private startFeeder(cx: Context, at: Site): Feeder {
    const task = new Task(this.task);
    const input = createSuppliedInput(this.generateChunks(cx.with({ task }), at));
    const stop = async (): Promise<Uint8Array> => {
      task.cancel('cancelled');
      task.finish();
      try {
        return await readAll(cx.with({ stdin: input, task: this.task }), at);
      } finally {
        input.close();
      }
    };
    return { input, stop };
  }

  /** Ends at the end of input, or when `cx.task` is cancelled. */
  private async *generateChunks(cx: Context, at: Site): AsyncGenerator<Uint8Array> {
    while (!cx.task.cause) {
      const pending = this.fillBuffer(cx, at);
      if (pending) {
        await cx.task.wait(pending, at).catch(() => undefined);
        continue;
      }
      const chunk = this.takeChunk();
      if (!chunk) return;
      yield chunk;
    }
  }

  private recordFailure(thrown: unknown): void {
    const outcome = toOutcome(thrown);
    if (outcome instanceof Failure) this.failure ??= outcome;
  }
}
