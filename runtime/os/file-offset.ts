/** Substitutes for `lseek`, which Node does not have. */
import { CHUNK_SIZE, fs, getReadBuffer } from './descriptors.ts';

/** Needs Linux's /proc. */
export function getFileOffset(descriptor: number): number {
  return Number(/^pos:\s*(\d+)/m.exec(fs.readFileSync(`/proc/self/fdinfo/${descriptor}`, 'latin1'))![1]);
}

/** Advances the offset of a regular file by reading `byteCount` bytes. */
export function skipBytes(descriptor: number, byteCount: number): void {
  for (let remaining = byteCount; remaining > 0; remaining -= CHUNK_SIZE) {
    fs.readSync(descriptor, getReadBuffer(), { length: Math.min(remaining, CHUNK_SIZE) });
  }
}
