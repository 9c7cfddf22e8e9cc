import { fs, readChunk } from './descriptors.ts';
import { openNonBlocking, type NonBlockingAccess } from './non-blocking.ts';
import { waitBeforeRetry } from './polling.ts';
import { ThreadPoolReader } from './thread-pool.ts';
import type { Reader } from './backend.ts';

/** Reads `descriptor` without the event loop's watchers. It stays blocking, and only `release` may close it. */
export function openPollingReader(descriptor: number, release?: () => void): Reader {
  const access = openNonBlocking(descriptor, fs.constants.O_RDONLY);
  return access ? new PollingReader(access, release) : new ThreadPoolReader(descriptor, release);
}

class PollingReader implements Reader {
  private isClosed = false;

  constructor(
    private readonly access: NonBlockingAccess,
    private readonly release?: () => void,
  ) {}

  async read(): Promise<Uint8Array | undefined> {
    for (let retryCount = 0; ; retryCount++) {
      // Waiting before the first attempt too keeps a fast writer from starving the event loop.
      await waitBeforeRetry(retryCount);
      if (this.isClosed) return undefined;
      const chunk = this.access.attempt(readChunk);
      if (chunk) return chunk.length > 0 ? chunk : undefined;
    }
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.access.close();
    this.release?.();
  }
}
