import { createBuiltinFailure } from '../../base/failure.ts';
import { memoize } from '../../base/memoize.ts';
import { processState } from '../../base/process-state.ts';
import type { Site } from '../../base/site.ts';
import { MAX_BUFFER_SIZE } from '../../io/buffer-sink.ts';
import { fs } from '../../os/descriptors.ts';
import { trySystemCall } from '../../os/errors.ts';
import { SpoolFile, type SpoolRange } from '../../os/spool-file.ts';
import { openUnlinkedFile, tryTemporaryDirectories } from '../../os/temporary-file.ts';

/** Chunks are stored in memory up to this many bytes. */
const MEMORY_THRESHOLD = 4_194_304;
const MAX_FILE_SIZE = 4_294_967_296;
/** Only garbage collection closes a file, so this bounds the descriptors and the disk space. */
const MAX_FILE_COUNT = 4;

const getFileRegistry = /* @__PURE__ */ memoize(
  () =>
    new FinalizationRegistry<number>((descriptor) => {
      processState.spoolFileCount!--;
      trySystemCall(() => fs.closeSync(descriptor));
    }),
);

/** An append-only list of chunks. It overflows into an unlinked file, or into memory where it has none. */
export class Spool {
  private readonly chunks: (Uint8Array | SpoolRange)[] = [];
  private memorySize = 0;
  private fileSize = 0;
  private file: SpoolFile | undefined = undefined;
  private canWriteFile = true;
  private readBuffer = Buffer.alloc(0);

  constructor(private readonly at: Site) {}

  get chunkCount(): number {
    return this.chunks.length;
  }

  appendChunk(chunk: Uint8Array): void {
    const { length } = chunk;
    const range = this.memorySize >= MEMORY_THRESHOLD && this.tryWriteFile(chunk);
    if (range) {
      this.chunks.push(range);
      this.fileSize += length;
    } else {
      // A copy, since `chunk` may be a small part of a large buffer.
      this.chunks.push(Buffer.from(chunk));
      this.memorySize += length;
    }
    if (this.memorySize > MAX_BUFFER_SIZE || this.fileSize > MAX_FILE_SIZE) {
      const limit = this.fileSize > MAX_FILE_SIZE ? '4 GiB of input' : '500 MB of input to buffer in memory';
      throw createBuiltinFailure(this.at, `more than ${limit}`, { hint: 'stream it through fold-lines' });
    }
  }

  /** The result is valid until the next call. */
  readChunk(index: number): Uint8Array {
    const chunk = this.chunks[index]!;
    if (chunk instanceof Uint8Array) return chunk;
    if (this.readBuffer.length < chunk.length) this.readBuffer = Buffer.allocUnsafe(chunk.length);
    const bytes = trySystemCall(() => this.file!.read(chunk, this.readBuffer));
    if (bytes?.length !== chunk.length)
      throw createBuiltinFailure(this.at, 'cannot read the temporary copy of the input');
    return bytes;
  }

  /** After one failure, it does not try again. */
  private tryWriteFile(chunk: Uint8Array): SpoolRange | undefined {
    if (!this.canWriteFile) return undefined;
    const range = trySystemCall(() => (this.file ??= this.tryOpenFile())?.append(chunk));
    this.canWriteFile = range !== undefined;
    return range;
  }

  private tryOpenFile(): SpoolFile | undefined {
    const fileCount = processState.spoolFileCount ?? 0;
    if (fileCount >= MAX_FILE_COUNT) return undefined;
    const descriptor = trySystemCall(() => tryTemporaryDirectories(openUnlinkedFile));
    if (descriptor === undefined) return undefined;
    processState.spoolFileCount = fileCount + 1;
    getFileRegistry().register(this, descriptor);
    return new SpoolFile(descriptor);
  }
}
