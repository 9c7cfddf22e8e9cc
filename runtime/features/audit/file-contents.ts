import type { Stats } from 'node:fs';
import { getStandardStreamNumber } from '../../io/open-file.ts';
import { fs } from '../../os/descriptors.ts';
import { tryStat } from '../../os/file-status.ts';
import { trySystemCall } from '../../os/errors.ts';

/** A report omits contents larger than this, and never truncates them. */
const MAX_CONTENT_BYTES = 16_777_216;

/** Returns 0 unless `path` is a regular file. */
export function getFileSize(path: string): number {
  return statRegularFile(path)?.size ?? 0;
}

/** Returns the bytes of `path` from `offset`, or undefined if it is not a readable regular file or is too large. */
export function readFileContents(path: string, offset: number): Uint8Array | undefined {
  const stats = statRegularFile(path);
  if (!stats || stats.size < offset || stats.size - offset > MAX_CONTENT_BYTES) return undefined;
  return trySystemCall(() => {
    const contents = Buffer.alloc(stats.size - offset);
    const descriptor = fs.openSync(path, 'r');
    try {
      return contents.subarray(0, fs.readSync(descriptor, contents, { position: offset }));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

/** Excludes `/dev/stdout` and the like: they denote the script's streams, not the files behind the descriptors. */
function statRegularFile(path: string): Stats | undefined {
  const stats = getStandardStreamNumber({ path }) < 0 ? tryStat(path) : undefined;
  return stats?.isFile() ? stats : undefined;
}
