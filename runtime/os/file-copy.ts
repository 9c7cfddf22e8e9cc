/**
 * Copies between open files. The copies are synchronous, so that no signal handler, cancellation or other
 * writer in this thread runs while a file is partly overwritten.
 */
import type { Stats } from 'node:fs';
import { getErrorCode, fs, getReadBuffer } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { isSparse } from './file-status.ts';

/** Copies the bytes from offset `start` up to `end` in `source` to the same offsets in `target`. */
export function copyRange(source: number, target: number, start: number, end: number): void {
  const buffer = getReadBuffer();
  for (let offset = start; offset < end;) {
    const byteCount = fs.readSync(source, buffer, 0, Math.min(buffer.length, end - offset), offset);
    if (byteCount === 0) return;
    offset += fs.writeSync(target, buffer, 0, byteCount, offset);
  }
}

/** Replaces the content of the regular file `path` with that of `source`, in the same inode. */
export async function overwriteFile(source: number, path: string): Promise<void> {
  const { O_NOFOLLOW, O_WRONLY } = fs.constants;
  const target = fs.openSync(path, O_WRONLY | O_NOFOLLOW);
  try {
    const original = fs.fstatSync(target);
    const { size } = fs.fstatSync(source);
    const overlapSize = Math.min(original.size, size);
    // The writes that allocate blocks come first, and are undone if the file system is full.
    try {
      if (isSparse(original)) allocateHoles(path, target, overlapSize);
      copyRange(source, target, overlapSize, size);
    } catch (error) {
      restoreSizeAndTimes(target, original);
      throw error;
    }
    copyRange(source, target, 0, overlapSize);
    fs.ftruncateSync(target, size);
    if (original.size > 0) await syncFile(target);
  } finally {
    fs.closeSync(target);
  }
}

/** Writes the first `size` bytes of a sparse file onto themselves, unless the file is write-only. */
function allocateHoles(path: string, target: number, size: number): void {
  const source = trySystemCall(() => fs.openSync(path, 'r'));
  if (source === undefined) return;
  try {
    copyRange(source, target, 0, size);
  } finally {
    fs.closeSync(source);
  }
}

function restoreSizeAndTimes(descriptor: number, { size, atimeMs, mtimeMs }: Stats): void {
  fs.ftruncateSync(descriptor, size);
  // Only the owner may set the times.
  trySystemCall(() => fs.futimesSync(descriptor, atimeMs / 1000, mtimeMs / 1000));
}

/** `fsync`, which succeeds on a file system that does not implement it. */
export function syncFile(descriptor: number): Promise<void> {
  return new Promise((resolve, reject) =>
    fs.fsync(descriptor, (error) =>
      !error || ['EINVAL', 'ENOTSUP', 'ENOSYS'].includes(getErrorCode(error)!) ? resolve() : reject(error),
    ),
  );
}
