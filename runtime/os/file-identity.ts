/** A file's identity is its device and inode numbers. They are read as bigints, since they can exceed 2^53. */
import type { BigIntStats } from 'node:fs';
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

/** Follows symbolic links. Returns undefined if `path` does not resolve. */
export function readIdentityStats(path: string | Buffer): BigIntStats | undefined {
  return trySystemCall(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
}

export function formatFileIdentity({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

/** Returns a key that is equal for all paths to one file, or undefined if `path` does not resolve. */
export function getFileIdentity(path: string | Buffer): string | undefined {
  const stats = readIdentityStats(path);
  return stats && formatFileIdentity(stats);
}

/** Whether the descriptors `first` and `second` are open on the same file, pipe or terminal. */
export function isSameOpenFile(first: number, second: number): boolean {
  const getIdentity = (descriptor: number): string =>
    formatFileIdentity(fs.fstatSync(descriptor, { bigint: true }));
  return getIdentity(first) === getIdentity(second);
}
