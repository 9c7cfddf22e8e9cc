import { fs, reopenDescriptor } from './descriptors.ts';
import { openPollingWriter } from './polling-writer.ts';
import type { ProcessBackend, Writer } from './backend.ts';

/** Writes to a pipe through a reopened, non-blocking descriptor, because children share `descriptor`. */
export class PipeWriter {
  private nonBlockingWriter: Writer | undefined = undefined;
  private isClosed = false;

  constructor(
    private readonly backend: ProcessBackend,
    private readonly descriptor: number,
  ) {}

  write(bytes: Uint8Array): Promise<void> | undefined {
    return (this.nonBlockingWriter ??= this.openWriter()).write(bytes);
  }

  /** Closes both the reopened descriptor and `descriptor`. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.nonBlockingWriter?.close();
    fs.closeSync(this.descriptor);
  }

  private openWriter(): Writer {
    if (process.platform !== 'linux') return openPollingWriter(this.descriptor);
    const { O_WRONLY, O_NONBLOCK } = fs.constants;
    return this.backend.createWriter(reopenDescriptor(this.descriptor, O_WRONLY | O_NONBLOCK));
  }
}
