import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { toByteArray } from '../os/descriptors.ts';
import type { Context } from '../core/context.ts';
import type { Sink } from '../core/streams.ts';

/** The maximum size of a capture, a worker's buffer or a decoder's input: 500 MiB. */
export const MAX_BUFFER_SIZE = 524_288_000;

/** Collects output in memory. */
export class BufferSink implements Sink {
  private chunks: Uint8Array[] = [];
  /** The text after `chunks`. It is encoded only when bytes are needed. */
  private tail = '';
  /** The size in bytes, except that text counts by its UTF-16 length. */
  size = 0;
  overflowed = false;

  write(_cx: Context, data: string | Uint8Array, at: Site): void {
    if (this.size + data.length > MAX_BUFFER_SIZE) {
      this.overflowed = true;
      throw new Failure('more than 500 MB of data to buffer in memory', at, {
        hint: 'redirect it to a file, or stream it through fold-lines',
      });
    }
    this.size += data.length;
    if (typeof data === 'string') this.tail += data;
    else this.encodeTail().push(data);
  }

  /** Returns all the output so far. */
  getBytes(): Uint8Array {
    if (this.encodeTail().length !== 1) this.chunks = [Buffer.concat(this.chunks)];
    return this.chunks[0]!;
  }

  /** Like `getBytes`, but returns a string if only text was written. */
  getContents(): string | Uint8Array {
    return this.chunks.length === 0 ? this.tail : this.getBytes();
  }

  clear(): void {
    this.chunks = [];
    this.tail = '';
    this.size = 0;
    this.overflowed = false;
  }

  private encodeTail(): Uint8Array[] {
    if (this.tail !== '') this.chunks.push(toByteArray(this.tail));
    this.tail = '';
    return this.chunks;
  }
}

/** Reads standard input to its end. */
export function readAll(cx: Context, at: Site): MaybePromise<Uint8Array> {
  const buffer = new BufferSink();
  const completion = readChunks(cx, (chunk) => buffer.write(cx, chunk, at), at);
  return andThen(completion, () => buffer.getBytes());
}

/** Passes each chunk of standard input to `receive`. */
export function readChunks(cx: Context, receive: (chunk: Uint8Array) => void, at: Site): MaybePromise<void> {
  const readRest = async (pending: Promise<Uint8Array | undefined>): Promise<void> => {
    for (let chunk = await pending; chunk; chunk = await cx.stdin.read(cx, at)) receive(chunk);
  };
  for (;;) {
    const chunk = cx.stdin.read(cx, at);
    if (chunk instanceof Promise) return readRest(chunk);
    if (!chunk) return undefined;
    receive(chunk);
  }
}
