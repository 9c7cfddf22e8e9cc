import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import { fs, readChunk } from '../os/descriptors.ts';
import { openNonBlocking } from '../os/non-blocking.ts';
import { readDescriptorTarget } from '../os/process-table.ts';
import type { PipeEnds, Reader, ProcessBackend } from '../os/backend.ts';
import { startUnrefTimer } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { openPipe } from '../core/backend.ts';
import type { Sink } from '../core/streams.ts';

/** The timeout, from a child's exit, for the end of its output. */
const END_OF_OUTPUT_TIMEOUT_MS = 50;
/** Linux's default for `fs.pipe-max-size`, and so the most that an exited child can have left in a pipe. */
const MAX_PIPE_CAPACITY = 1_048_576;

interface Relay {
  readonly sink: Sink;
  readonly ends: PipeEnds;
  reader?: Reader;
  stopTracking?: (() => void) | undefined;
  /** Resolves when the last writer has closed the pipe. */
  copied?: Promise<void>;
  /** Defined while the sink's backpressure pauses the copy. */
  drained?: Promise<void> | undefined;
}

/** Copies one child's output, through pipes, to the sinks that have no descriptor. */
export class Relays {
  /** The first exception from a sink. The read end of the child's pipe is then closed. */
  sinkError: unknown = undefined;
  readonly #openRelays = new Set<Relay>();
  #copiedByteCount = 0;

  constructor(
    private readonly cx: Context,
    private readonly backend: ProcessBackend,
    private readonly at: Site,
  ) {}

  get isOpen(): boolean {
    return this.#openRelays.size > 0;
  }

  getDescriptor(sink: Sink): MaybePromise<number> {
    if (sink.getChildDescriptor) return sink.getChildDescriptor(this.cx, this.at);
    return andThen(openPipe(this.backend, this.at), (ends) => {
      this.#openRelays.add({ sink, ends });
      return ends.write;
    });
  }

  /** Closes the write ends and starts copying. Called after the child has inherited them. */
  start(): void {
    for (const relay of this.#openRelays) {
      fs.closeSync(relay.ends.write);
      relay.reader = this.backend.createReader(relay.ends.read);
      relay.stopTracking = relay.sink.trackPipe?.(relay.ends.read);
      relay.copied = this.#copy(relay, relay.reader);
    }
  }

  /**
   * Waits for the output of a child that has exited. Only a capture waits for the processes that the
   * child has left running, such as a daemon that keeps its standard error.
   */
  async finish(): Promise<void> {
    const { stdout, uncapturedStdout } = this.cx;
    for (const relay of this.#openRelays)
      if (relay.sink === stdout && stdout !== uncapturedStdout) await relay.copied;
    // A slow sink does not count against the timeout, until all that the child can have left has been copied.
    const maxByteCount = this.#copiedByteCount + MAX_PIPE_CAPACITY;
    while (this.isOpen) {
      await this.#waitForEndOrTimeout();
      const pauses = [...this.#openRelays].flatMap(({ drained }) => drained ?? []);
      if (pauses.length === 0 || this.#copiedByteCount > maxByteCount) break;
      await Promise.all(pauses);
    }
    this.copyAvailable();
  }

  /** Copies what the pipes contain now, without waiting. */
  copyAvailable(): void {
    try {
      for (const relay of this.#openRelays) this.#drain(relay);
    } catch (thrown) {
      this.sinkError ??= thrown;
    }
  }

  /** Retains the sinks until every writer has closed the pipes or `close` is called, and then resolves. */
  async continueInBackground(): Promise<void> {
    const releases = [...this.#openRelays].map(({ sink }) => sink.retain?.());
    await this.#waitForEnd();
    for (const release of releases) release?.();
  }

  /** Offers each open pipe to its sink. Called before `close`, at the end of the run. */
  handOver(): void {
    for (const { sink, ends } of this.#openRelays) sink.adoptPipe?.(ends.read);
  }

  /** The open pipes, as /proc names them. */
  readonly listPipes = (): string[] =>
    [...this.#openRelays].flatMap(({ ends }) => readDescriptorTarget(process.pid, ends.read) ?? []);

  close(): void {
    for (const { reader, ends, stopTracking } of this.#openRelays) {
      stopTracking?.();
      if (reader) reader.close();
      else for (const descriptor of [ends.read, ends.write]) fs.closeSync(descriptor);
    }
    this.#openRelays.clear();
  }

  #waitForEnd(): Promise<unknown> {
    return Promise.all([...this.#openRelays].map(({ copied }) => copied));
  }

  #waitForEndOrTimeout(): Promise<void> {
    return new Promise((resolve) => {
      const cancelTimer = startUnrefTimer(resolve, END_OF_OUTPUT_TIMEOUT_MS);
      void this.#waitForEnd().then(cancelTimer).then(resolve);
    });
  }

  async #copy(relay: Relay, reader: Reader): Promise<void> {
    const { cx, at } = this;
    try {
      for (let chunk = await reader.read(); chunk; chunk = await reader.read()) {
        this.#copiedByteCount += chunk.length;
        relay.sink.write(cx, chunk, at);
        // A cancelled child must still be able to write while it shuts down.
        relay.drained = cx.task.waitForDrain(at)?.catch(() => undefined);
        if (relay.drained) await relay.drained;
        relay.drained = undefined;
      }
    } catch (thrown) {
      this.sinkError ??= thrown;
    }
    this.#openRelays.delete(relay);
    relay.stopTracking?.();
    reader.close();
  }

  #drain({ ends, sink }: Relay): void {
    const access = openNonBlocking(ends.read, fs.constants.O_RDONLY);
    if (!access) return;
    try {
      for (let byteCount = 0; byteCount < MAX_PIPE_CAPACITY;) {
        const chunk = access.attempt(readChunk);
        if (!chunk?.length) return;
        byteCount += chunk.length;
        sink.write(this.cx, chunk, this.at);
      }
    } finally {
      access.close();
    }
  }
}
