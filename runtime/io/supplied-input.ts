import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription, toByteArray } from '../os/descriptors.ts';
import type { Context } from '../core/context.ts';
import { Pipe } from './pipe.ts';
import type { Source } from '../core/streams.ts';
import { Task } from '../core/task.ts';

type Data = string | Uint8Array;

export interface SuppliedInput extends Source {
  /** Consumes and returns the rest of the input, if it is still text and has a UTF-8 encoding. */
  takeText?(): string | undefined;
  /** Releases its resources, and throws if some of the data could not be delivered. */
  close(): void;
}

/**
 * Creates a source from `data` in memory or from a host's stream, which is not consumed before the first
 * read.
 */
export function createSuppliedInput(data: Data | AsyncIterable<Data>): SuppliedInput {
  return typeof data === 'string' || data instanceof Uint8Array
    ? new MemoryInput(data)
    : createPipedInput(data);
}

/** Needs a pipe only for a child. A loop that uses `<<` thus schedules nothing on the event loop. */
class MemoryInput implements SuppliedInput {
  readonly isTerminal = false;
  private pipedInput: SuppliedInput | undefined = undefined;

  constructor(private unread: Data) {}

  read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined> {
    if (this.pipedInput) return this.pipedInput.read(cx, at);
    const { unread } = this;
    this.unread = '';
    return unread.length > 0 ? toByteArray(unread) : undefined;
  }

  peek(): Uint8Array | undefined {
    return this.pipedInput ? undefined : (this.unread = toByteArray(this.unread));
  }

  takeText(): string | undefined {
    const { unread } = this;
    if (this.pipedInput || typeof unread !== 'string' || !unread.isWellFormed()) return undefined;
    this.unread = '';
    return unread;
  }

  getChildDescriptor(cx: Context, at: Site): MaybePromise<number> {
    return (this.pipedInput ??= createPipedInput(this.unread)).getChildDescriptor(cx, at);
  }

  close(): void {
    this.unread = '';
    this.pipedInput?.close();
  }
}

function createPipedInput(data: Data | AsyncIterable<Data>): SuppliedInput {
  const pipe = new Pipe();
  let isStarted = false;
  const startWriting = (cx: Context, at: Site): void => {
    if (isStarted) return;
    isStarted = true;
    // A separate task, so that a full pipe throttles the supplier and not the reader.
    const supplierContext = cx.with({ task: new Task() });
    if (typeof data === 'string' || data instanceof Uint8Array) {
      pipe.sink.write(supplierContext, data, at);
      pipe.closeWriter();
    } else void writeChunks(supplierContext, data, pipe, at);
  };
  const throwIfFailed = (): void => {
    if (pipe.failure) throw pipe.failure;
  };
  return {
    isTerminal: false,
    read(cx, at) {
      startWriting(cx, at);
      return andThen(pipe.source.read(cx, at), (chunk) => {
        if (!chunk) throwIfFailed();
        return chunk;
      });
    },
    getChildDescriptor(cx, at) {
      startWriting(cx, at);
      return pipe.source.getChildDescriptor(cx, at);
    },
    close() {
      pipe.close();
      throwIfFailed();
    },
  };
}

async function writeChunks(cx: Context, chunks: AsyncIterable<Data>, pipe: Pipe, at: Site): Promise<void> {
  try {
    for await (const chunk of chunks) {
      pipe.sink.write(cx, chunk, at);
      await cx.task.waitForDrain(at);
    }
  } catch (error) {
    if (error instanceof Error)
      pipe.failure = new Failure(`cannot read input: ${getErrorDescription(error)}`, at);
  }
  pipe.closeWriter();
}
