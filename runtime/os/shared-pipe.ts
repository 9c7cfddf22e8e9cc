import type { MaybePromise } from '../base/maybe-promise.ts';
import { fs, reopenDescriptor } from './descriptors.ts';
import { PipeWriter } from './pipe-writer.ts';
import { openPollingReader } from './polling-reader.ts';
import type { PipeEnds, Reader, ProcessBackend } from './backend.ts';

/**
 * A pipe used by both children and this process. Children receive the blocking descriptors in `ends`; this
 * process reads and writes through reopened, non-blocking ones.
 */
export class SharedPipe {
  readonly writer: PipeWriter;
  private reader: Reader | undefined = undefined;
  private isReadEndOpen = true;

  constructor(
    private readonly backend: ProcessBackend,
    readonly ends: PipeEnds,
  ) {
    this.writer = new PipeWriter(backend, ends.write);
  }

  read(): MaybePromise<Uint8Array | undefined> {
    return (this.reader ??= this.openReader()).read();
  }

  closeReadEnd(): void {
    if (!this.isReadEndOpen) return;
    this.isReadEndOpen = false;
    this.reader?.close();
    fs.closeSync(this.ends.read);
  }

  private openReader(): Reader {
    if (process.platform !== 'linux') return openPollingReader(this.ends.read);
    const { O_RDONLY, O_NONBLOCK } = fs.constants;
    return this.backend.createReader(reopenDescriptor(this.ends.read, O_RDONLY | O_NONBLOCK));
  }
}
