import type { Stats } from 'node:fs';
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

const STAT_BLOCK_SIZE = 512;

/** Linux follows at most this many symbolic links in one path. */
export const MAX_SYMLINK_COUNT = 40;

/** Creating an error for each missing path would cost more than the system call. */
export const NO_THROW_OPTIONS = { throwIfNoEntry: false } as const;

export function tryLstat(path: string): Stats | undefined {
  return trySystemCall(() => fs.lstatSync(path, NO_THROW_OPTIONS));
}

export function tryStat(path: string): Stats | undefined {
  return trySystemCall(() => fs.statSync(path, NO_THROW_OPTIONS));
}

/** Whether `access(2)` permits `mode`, such as `fs.constants.W_OK`, on `path`. */
export function hasAccess(path: string | Buffer, mode: number): boolean {
  return trySystemCall(() => (fs.accessSync(path, mode), true)) ?? false;
}

export function isExecutableFile(path: string): boolean {
  return tryStat(path)?.isFile() === true && hasAccess(path, fs.constants.X_OK);
}

/** Whether the file occupies fewer blocks than its size requires. */
export function isSparse({ blocks, size }: Stats): boolean {
  return blocks * STAT_BLOCK_SIZE < size;
}
