import type { MaybePromise } from '../base/maybe-promise.ts';
import { fs, getReadBuffer } from './descriptors.ts';
import { isNode } from './host-runtime.ts';
import { createPipeSocket, type PipeSocket } from './pipe-socket.ts';
import { isWorkerThread } from './thread.ts';
import type { Reader } from './backend.ts';

/**
 * Whether Node's event loop can watch the pipe or socket on `descriptor`. A worker thread closes at exit each
 * descriptor that `fs` opened, even if a socket has closed it and another thread has reused the number. macOS's
 * kqueue never reports a FIFO's end of input.
 */
export function canWatchDescriptor(descriptor: number): boolean {
  return (
    isNode() &&
    (descriptor === 0 || !isWorkerThread()) &&
    (process.platform === 'linux' || fs.fstatSync(descriptor).isSocket())
  );
}

/** Reads a pipe or socket through Node's event loop. Closing it closes any descriptor above 2. */
export class SocketReader implements Reader {
  private readonly socket: PipeSocket;
  private resolveRead: ((chunk: MaybePromise<Uint8Array | undefined>) => void) | undefined = undefined;

  constructor(descriptor: number) {
    const buffer = getReadBuffer();
    const callback = (length: number): boolean => {
      this.completeRead(Buffer.from(buffer.subarray(0, length)));
      // Pausing after each read leaves the remaining input for the next reader.
      return false;
    };
    this.socket = createPipeSocket({
      fd: descriptor,
      readable: true,
      writable: false,
      onread: { buffer, callback },
    });
    this.socket.on('error', (error) => this.resolveRead?.(Promise.reject(error)));
    this.socket.on('close', () => this.completeRead(undefined));
  }

  /** Undoes the O_NONBLOCK that Node has set, for a descriptor that other processes share. */
  restoreBlockingMode(): this {
    this.socket._handle?.setBlocking(true);
    return this;
  }

  read(): Promise<Uint8Array | undefined> {
    return new Promise((resolve) => {
      this.resolveRead = resolve;
      if (this.socket.destroyed) resolve(undefined);
      else this.socket.resume();
    });
  }

  close(): void {
    this.socket.destroy();
  }

  private completeRead(chunk: MaybePromise<Uint8Array | undefined>): void {
    this.resolveRead?.(chunk);
    this.resolveRead = undefined;
  }
}
