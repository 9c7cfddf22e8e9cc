/** Blocking reads and writes on the runtime's thread pool, for a descriptor that has no non-blocking access. */
import { processState } from '../base/process-state.ts';
import { CHUNK_SIZE, fs, getErrorCode } from './descriptors.ts';
import { formatFileIdentity } from './file-identity.ts';
import { waitBeforeRetry } from './polling.ts';
import type { Reader, Writer } from './backend.ts';

type Transfer = (callback: (error: Error | null, byteCount: number) => void) => void;

/** Resolves to undefined on EAGAIN, since the descriptor may have O_NONBLOCK. */
function attemptTransfer(start: Transfer): Promise<number | undefined> {
  return new Promise((resolve, reject) =>
    start((error, byteCount) => {
      if (error && getErrorCode(error) !== 'EAGAIN') reject(error);
      else resolve(error ? undefined : byteCount);
    }),
  );
}

/** A read cannot be interrupted, so one that is pending at `close` is left for the next reader of the file. */
export class ThreadPoolReader implements Reader {
  private isClosed = false;
  private abandonRead: (() => Promise<unknown>) | undefined = undefined;

  /** `release` closes a `descriptor` that has no next reader. It is called once no thread uses that number. */
  constructor(
    private readonly descriptor: number,
    private readonly release?: () => void,
  ) {}

  async read(): Promise<Uint8Array | undefined> {
    for (let retryCount = 0; !this.isClosed; retryCount++) {
      const chunk = await this.attemptRead();
      if (chunk) return chunk.length > 0 ? chunk : undefined;
      await waitBeforeRetry(retryCount);
    }
    return undefined;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    const pendingRead = this.abandonRead?.();
    if (pendingRead && this.release) pendingRead.then(this.release, this.release);
    else this.release?.();
  }

  /** Resolves to undefined if the read would block, or is abandoned. */
  private attemptRead(): Promise<Uint8Array | undefined> {
    const identity = formatFileIdentity(fs.fstatSync(this.descriptor, { bigint: true }));
    const pendingRead = processState.pendingReads?.get(identity)?.shift() ?? this.startRead();
    return new Promise((resolve, reject) => {
      this.abandonRead = () => {
        resolve(undefined);
        if (!this.release) savePendingRead(identity, pendingRead);
        return pendingRead;
      };
      pendingRead.finally(() => (this.abandonRead = undefined)).then(resolve, reject);
    });
  }

  private async startRead(): Promise<Uint8Array | undefined> {
    const buffer = Buffer.allocUnsafe(CHUNK_SIZE);
    const length = await attemptTransfer((callback) =>
      fs.read(this.descriptor, buffer, 0, CHUNK_SIZE, null, callback),
    );
    return length === undefined ? undefined : Buffer.from(buffer.subarray(0, length));
  }
}

function savePendingRead(identity: string, pendingRead: Promise<Uint8Array | undefined>): void {
  const pendingReads = (processState.pendingReads ??= new Map());
  pendingReads.set(identity, [...(pendingReads.get(identity) ?? []), pendingRead]);
}

export class ThreadPoolWriter implements Writer {
  private isClosed = false;

  constructor(private readonly descriptor: number) {}

  async write(bytes: Uint8Array): Promise<void> {
    for (let offset = 0, retryCount = 0; offset < bytes.length && !this.isClosed;) {
      const byteCount = await attemptTransfer((callback) =>
        fs.write(this.descriptor, bytes.subarray(offset), callback),
      );
      offset += byteCount ?? 0;
      if (byteCount) retryCount = 0;
      else await waitBeforeRetry(retryCount++);
    }
  }

  close(): void {
    this.isClosed = true;
  }
}
