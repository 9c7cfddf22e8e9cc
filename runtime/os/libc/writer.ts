import { fs } from '../descriptors.ts';
import { getWrittenCount, type Bindings } from './bindings.ts';
import { WRITABLE, type Watcher } from './watcher.ts';
import type { Writer } from '../backend.ts';

export class WatchedWriter implements Writer {
  constructor(
    private readonly libc: Bindings,
    private readonly watcher: Watcher,
    private readonly descriptor: number,
  ) {}

  write(bytes: Uint8Array): Promise<void> | undefined {
    const remaining = this.writePartial(bytes);
    return remaining.length === 0 ? undefined : this.writeRemaining(remaining);
  }

  close(): void {
    this.watcher.unwatch(this.descriptor);
    fs.closeSync(this.descriptor);
  }

  private writeRemaining(bytes: Uint8Array): Promise<void> {
    const { watcher, descriptor } = this;
    let remaining = bytes;
    return new Promise<void>((resolve, reject) => {
      watcher.watch(descriptor, WRITABLE, () => {
        try {
          remaining = this.writePartial(remaining);
          if (remaining.length > 0) return;
          resolve();
        } catch (error) {
          reject(error);
        }
        watcher.unwatch(descriptor);
      });
    });
  }

  /** Returns the suffix of `bytes` that was not written. */
  private writePartial(bytes: Uint8Array): Uint8Array {
    const { libc } = this;
    return bytes.subarray(getWrittenCount(libc, libc.write(this.descriptor, bytes, bytes.length)));
  }
}
