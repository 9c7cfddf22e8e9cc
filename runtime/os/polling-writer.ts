import { fs, getMaxWriteSize, tryNonBlocking } from './descriptors.ts';
import { openNonBlocking, type NonBlockingAccess } from './non-blocking.ts';
import { waitBeforeRetry } from './polling.ts';
import { ThreadPoolWriter } from './thread-pool.ts';
import type { Writer } from './backend.ts';

/** Writes as much of `bytes` as fits, and returns the byte count. */
export type PartialWrite = (bytes: Uint8Array) => number;

export function writeNonBlocking(descriptor: number, bytes: Uint8Array): number {
  for (let offset = 0; ;) {
    const length = Math.min(bytes.length - offset, getMaxWriteSize());
    const byteCount = tryNonBlocking(() => fs.writeSync(descriptor, bytes, offset, length)) ?? 0;
    offset += byteCount;
    if (byteCount < length || offset === bytes.length) return offset;
  }
}

/** Takes ownership of the non-blocking `descriptor`. */
export function createPollingWriter(descriptor: number): Writer {
  return new PollingWriter(
    (bytes) => writeNonBlocking(descriptor, bytes),
    () => fs.closeSync(descriptor),
  );
}

/** Takes ownership of `access`. */
export function createAccessWriter(access: NonBlockingAccess): Writer {
  return new PollingWriter(
    (bytes) => access.attempt((descriptor) => writeNonBlocking(descriptor, bytes)) ?? 0,
    access.close,
  );
}

/** Writes to `descriptor` without the event loop's watchers. It stays blocking, and is not closed. */
export function openPollingWriter(descriptor: number): Writer {
  const access = openNonBlocking(descriptor, fs.constants.O_WRONLY);
  return access ? createAccessWriter(access) : new ThreadPoolWriter(descriptor);
}

/** Retries a write until it completes, for a descriptor that the event loop does not watch. */
export class PollingWriter implements Writer {
  private isClosed = false;

  constructor(
    private readonly writePartial: PartialWrite,
    private readonly release?: () => void,
  ) {}

  write(bytes: Uint8Array): Promise<void> | undefined {
    const byteCount = this.writePartial(bytes);
    return byteCount === bytes.length ? undefined : this.writeRemaining(bytes.subarray(byteCount));
  }

  close(): void {
    if (!this.isClosed) this.release?.();
    this.isClosed = true;
  }

  private async writeRemaining(bytes: Uint8Array): Promise<void> {
    for (let remaining = bytes, retryCount = 0; remaining.length > 0;) {
      await waitBeforeRetry(retryCount);
      if (this.isClosed) return;
      const byteCount = this.writePartial(remaining);
      retryCount = byteCount > 0 ? 0 : retryCount + 1;
      remaining = remaining.subarray(byteCount);
    }
  }
}
