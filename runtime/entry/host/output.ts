import { ConditionVariable } from '../../base/condition-variable.ts';
import type { Sink } from '../../core/streams.ts';
import { SYNTHETIC_SITE, type Site } from '../../base/site.ts';
import { toByteArray } from '../../os/descriptors.ts';
import type { Context } from '../../core/context.ts';
import type { CallOptions, OutputStream } from './api.ts';
import { HostFailure } from './errors.ts';
import { isAsyncFunction, isThenable } from './inspect.ts';

/** With this many promises of a callback pending, writers pause at their next checkpoint. */
const MAX_PENDING_CALLBACKS = 16;

/** The sink for a `stdout` or `stderr` option, whose writes may complete or fail asynchronously. */
export abstract class HostSink implements Sink {
  /** Whether the sink can apply backpressure, so that writers must yield at checkpoints. */
  abstract readonly hasBackpressure: boolean;
  /** The first failure of a write that had already returned. */
  failure: HostFailure | undefined = undefined;
  protected pendingCount = 0;
  protected readonly drainSignal = new ConditionVariable();

  constructor(private readonly streamName: string) {}

  abstract write(cx: Context, data: string | Uint8Array, at: Site): void;

  /** Called after the last write. Returns a promise if some writes are still pending. */
  finish(): Promise<void> | undefined {
    return this.pendingCount > 0 ? this.drainSignal.wait() : undefined;
  }

  protected createFailure(cause: unknown, at: Site): HostFailure {
    return new HostFailure(cause, `cannot write to ${this.streamName}`, at);
  }

  protected completeWrite(): void {
    if (--this.pendingCount <= 0 || this.failure) this.drainSignal.notify();
  }
}

export function createHostSink(target: CallOptions['stdout'], streamName: string): HostSink | undefined {
  if (target === undefined || target === 'inherit') return undefined;
  return typeof target === 'function'
    ? new CallbackSink(target, streamName)
    : new StreamSink(target, streamName);
}

class CallbackSink extends HostSink {
  readonly hasBackpressure: boolean;
  // Streaming decoding reassembles a UTF-8 sequence that is split across two chunks.
  private readonly decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  constructor(
    private readonly callback: (text: string) => unknown,
    streamName: string,
  ) {
    super(streamName);
    this.hasBackpressure = isAsyncFunction(callback);
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    // After a rejection only cleanups still run, and their output must not make them fail.
    if (this.failure) return;
    this.invokeCallback(this.decoder.decode(toByteArray(data), { stream: true }), at, cx);
    if (this.pendingCount >= MAX_PENDING_CALLBACKS) cx.task.throttle(this.drainSignal.wait());
  }

  override finish(): Promise<void> | undefined {
    if (!this.failure) this.invokeCallback(this.decoder.decode(), SYNTHETIC_SITE);
    return super.finish();
  }

  private invokeCallback(text: string, at: Site, cx?: Context): void {
    if (text === '') return;
    let result: unknown;
    try {
      result = this.callback.call(undefined, text);
    } catch (thrown) {
      throw this.createFailure(thrown, at);
    }
    if (!isThenable(result)) return;
    this.pendingCount++;
    Promise.resolve(result).then(
      () => this.completeWrite(),
      (reason) => {
        this.failure ??= this.createFailure(reason, at);
        // The statement that wrote `text` has completed, so the failure cannot be thrown there.
        cx?.run.root.cancel('aborted');
        this.completeWrite();
      },
    );
  }
}

/** The subset of Node's `EventEmitter` that an output stream may implement. */
type Emitter = Partial<Pick<NodeJS.EventEmitter, 'once' | 'listenerCount'>>;

class StreamSink extends HostSink {
  readonly hasBackpressure = true;

  constructor(
    private readonly stream: OutputStream & Emitter,
    streamName: string,
  ) {
    super(streamName);
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    if (this.failure) throw this.createFailure(this.failure.cause, at);
    this.pendingCount++;
    try {
      if (!this.stream.write(toByteArray(data), this.onWritten) && this.pendingCount > 0)
        cx.task.throttle(this.drainSignal.wait());
    } catch (thrown) {
      this.completeWrite();
      throw this.createFailure(thrown, at);
    }
  }

  private readonly onWritten = (error?: Error | null): void => {
    if (error) {
      this.failure ??= this.createFailure(error, SYNTHETIC_SITE);
      // A `Writable` emits the same error next, which without a listener is an uncaught exception.
      if (this.stream.listenerCount?.('error') === 0) this.stream.once?.('error', () => undefined);
    }
    this.completeWrite();
  };
}
