import { fs, writeAll } from './descriptors.ts';

/** A byte range of a `SpoolFile`. */
export interface SpoolRange {
  readonly offset: number;
  readonly length: number;
}

/** An append-only file of byte ranges. Its methods throw the errors of the system calls. */
export class SpoolFile {
  /** `descriptor` is an empty file, open for reading and writing. The caller closes it. */
  constructor(readonly descriptor: number) {}

  append(bytes: Uint8Array): SpoolRange {
    // An earlier call may have failed after a partial write.
    const offset = fs.fstatSync(this.descriptor).size;
    writeAll(this.descriptor, bytes);
    return { offset, length: bytes.length };
  }

  /** Reads `range` into the start of `buffer`, and returns the bytes that were read. */
  read({ offset, length }: SpoolRange, buffer: Uint8Array = Buffer.allocUnsafeSlow(length)): Uint8Array {
    return buffer.subarray(0, fs.readSync(this.descriptor, buffer, 0, length, offset));
  }
}
