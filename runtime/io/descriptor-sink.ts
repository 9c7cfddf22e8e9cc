import type { MaybePromise } from '../base/maybe-promise.ts';
import { Failure } from '../base/failure.ts';
import { processState } from '../base/process-state.ts';
import type { Site } from '../base/site.ts';
import { getErrorCode, getErrorDescription, isTerminal, writeAll } from '../os/descriptors.ts';
import { getMonotonicTime, waitForImmediate } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { BrokenPipe } from './broken-pipe.ts';
import type { Sink } from '../core/streams.ts';

/** Text is buffered only after this many writes in one burst, and only until the burst ends. */
const MAX_UNBUFFERED_WRITES = 64;
const BURST_WINDOW_MS = 20;
/** Half of a pipe's capacity, so that a flush seldom has to wait for a reader that keeps up. */
const MAX_BUFFERED_LENGTH = 32_768;

/** Writes the buffered text. Call it before blocking, and before another process can write. */
export function flushOutput(): void {
  processState.bufferedSink?.flush();
}

/** Flushes, and throws the unreported failure of any write to `sinks`. */
export function flushAndCheckErrors(...sinks: Sink[]): void {
  flushOutput();
  for (const sink of sinks) if (sink instanceof DescriptorSink) sink.throwIfFailed();
}

/** A file, terminal or inherited pipe. Writes block, unless `processState.nonBlockingWriter` handles them. */
export class DescriptorSink implements Sink {
  private bufferedText = '';
  private isFlushScheduled = false;
  private burstStartTime = 0;
  private burstWriteCount = 0;
  private isTerminalDescriptor: boolean | undefined = undefined;
  private lastWriteSite: Site | undefined = undefined;
  private failure: Failure | BrokenPipe | undefined = undefined;

  constructor(
    public descriptor: number,
    private readonly name: string,
  ) {}

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    this.lastWriteSite = at;
    if (processState.bufferedSink !== this) flushOutput();
    if (typeof data === 'string' && (this.isFlushScheduled || this.startBuffering(cx))) {
      this.bufferedText += data;
      processState.bufferedSink = this;
      if (this.bufferedText.length < MAX_BUFFERED_LENGTH && !this.failure) return;
      this.flush();
    } else {
      this.flush();
      this.writeUnbuffered(data);
    }
    this.throwIfFailed();
    const drained = processState.nonBlockingWriter?.waitForDrain(this.descriptor);
    if (drained) cx.task.throttle(drained);
  }

  getChildDescriptor(cx: Context, at: Site): MaybePromise<number> {
    flushOutput();
    const drained = processState.nonBlockingWriter?.waitForDrain(this.descriptor);
    return drained ? cx.task.wait(drained, at).then(() => this.descriptor) : this.descriptor;
  }

  flush(): void {
    if (processState.bufferedSink !== this) return;
    const { bufferedText } = this;
    processState.bufferedSink = undefined;
    this.bufferedText = '';
    this.writeUnbuffered(bufferedText);
  }

  /** Makes all later writes fail, since the descriptor's number is about to become reusable. */
  invalidateDescriptor(): void {
    this.flush();
    this.descriptor = 2 ** 31 - 1;
  }

  throwIfFailed(): void {
    const { failure } = this;
    if (!failure) return;
    this.failure = undefined;
    throw failure;
  }

  /** During a burst, schedules a flush and returns true. Until then loops yield, and signals are handled. */
  private startBuffering({ run }: Context): boolean {
    const { signalHooks } = processState;
    if (!signalHooks || !this.isInBurst()) return false;
    const release = signalHooks.intercept(run);
    this.isFlushScheduled = true;
    void waitForImmediate().then(() => {
      this.isFlushScheduled = false;
      // Buffered text means that the burst is still active, so restart its time window.
      if (processState.bufferedSink === this) this.burstStartTime = getMonotonicTime();
      this.flush();
      void release();
    });
    return true;
  }

  private isInBurst(): boolean {
    const now = getMonotonicTime();
    if (now - this.burstStartTime > BURST_WINDOW_MS) {
      this.burstStartTime = now;
      this.burstWriteCount = 0;
    }
    return (
      ++this.burstWriteCount > MAX_UNBUFFERED_WRITES &&
      !(this.isTerminalDescriptor ??= isTerminal(this.descriptor))
    );
  }

  private writeUnbuffered(data: string | Uint8Array): void {
    try {
      if (!processState.nonBlockingWriter?.write(this.descriptor, data, this.recordFailure))
        writeAll(this.descriptor, data);
    } catch (error) {
      this.recordFailure(error);
    }
  }

  private readonly recordFailure = (error: unknown): void => {
    this.failure = createWriteFailure(this.name, error, this.lastWriteSite);
  };
}

/**
 * The error codes for a closed read end: of a pipe, of a socket with unread data, and on opening a named
 * pipe.
 */
const BROKEN_PIPE_CODES = ['EPIPE', 'ECONNRESET', 'ENXIO'];

export function createWriteFailure(name: string, error: unknown, at: Site | undefined): Failure | BrokenPipe {
  if (BROKEN_PIPE_CODES.includes(getErrorCode(error) ?? '')) return new BrokenPipe();
  return new Failure(`cannot write to ${name}: ${getErrorDescription(error)}`, at);
}
