import { CHUNK_SIZE, fs, getReadBuffer } from '../descriptors.ts';
import type { Bindings } from './bindings.ts';
import { READABLE, type Watcher } from './watcher.ts';
import type { Reader } from '../backend.ts';

export class WatchedReader implements Reader {
  private resolveRead: ((chunk: Uint8Array | undefined) => void) | undefined = undefined;
  private isWatched = false;
  private isAtEnd = false;
  private isClosed = false;

  constructor(
    private readonly libc: Bindings,
    private readonly watcher: Watcher,
    private readonly descriptor: number,
  ) {}

  read(): Promise<Uint8Array | undefined> | undefined {
    if (this.isAtEnd) return undefined;
    if (!this.isWatched)
      this.watcher.watch(this.descriptor, READABLE, (isHangup) => this.handleReadable(isHangup));
    this.isWatched = true;
    return new Promise((resolve) => (this.resolveRead = resolve));
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = this.isAtEnd = true;
    this.unwatch();
    fs.closeSync(this.descriptor);
    this.completeRead(undefined);
  }

  private handleReadable(isHangup: boolean): void {
    // Most callers read again immediately, so the descriptor is unwatched only if no read is pending.
    if (!this.resolveRead) return this.unwatch();
    const buffer = getReadBuffer();
    const length = this.libc.read(this.descriptor, buffer, CHUNK_SIZE);
    // A child that shares the pipe has consumed the data first.
    if (length < 0) return;
    this.isAtEnd = length === 0 || (isHangup && length < CHUNK_SIZE);
    // A pipe with EPOLLHUP stays ready, and would wake the event loop again.
    if (this.isAtEnd) this.unwatch();
    this.completeRead(length > 0 ? Buffer.from(buffer.subarray(0, length)) : undefined);
  }

  private unwatch(): void {
    this.isWatched = false;
    this.watcher.unwatch(this.descriptor);
  }

  private completeRead(chunk: Uint8Array | undefined): void {
    this.resolveRead?.(chunk);
    this.resolveRead = undefined;
  }
}
