/** Resolves and inspects operands. It declines every path that might name another file for a child. */
import type { Stats } from 'node:fs';
import { memoize, memoizeByKey } from '../../base/memoize.ts';
import { fs } from '../../os/descriptors.ts';
import { MAX_SYMLINK_COUNT, NO_THROW_OPTIONS, tryStat } from '../../os/file-status.ts';
import { getSystemDirectory } from '../../core/paths.ts';
import type { Run } from '../../core/run.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { removeLastComponent } from '../files/path-components.ts';
import type { Call } from './call.ts';
import { decline } from './decline.ts';

/** A child has its own `/proc/self` and `/dev/stdin`, and a device or a kernel interface may block. */
const SPECIAL_PATH = /^(?:\/|\.\.?\/)+(?:proc|sys|dev(?!\/shm\/))(?:\/|$)/;

export const EXECUTE_BITS = 0o111;

const getProcfsDevice = /* @__PURE__ */ memoize(() => tryStat('/proc/self')?.dev ?? -1);

/** Returns `operand` for system calls, and writes buffered output, which may be destined for that file. */
export function resolveOperand({ cx, at }: Call, operand: string): string {
  if (operand === '' || SPECIAL_PATH.test(operand)) decline();
  flushOutput();
  const directory = operand.startsWith('/') ? undefined : getSystemDirectory(cx, at);
  return directory === undefined ? operand : `${directory}/${operand}`;
}

/** `lstat`. Returns undefined if `path` does not exist. */
export function readEntryStats(path: string): Stats | undefined {
  const stats = fs.lstatSync(path, NO_THROW_OPTIONS);
  return stats?.dev === getProcfsDevice() ? decline() : stats;
}

/** `stat`, given the `lstat` of `path`. It follows each link itself, so as to decline one that leads to /proc. */
export function readTargetStats(path: string, entryStats = readEntryStats(path)): Stats | undefined {
  if (!entryStats?.isSymbolicLink()) return entryStats;
  for (let link = path, linkCount = 0; linkCount < MAX_SYMLINK_COUNT; linkCount++) {
    const target = fs.readlinkSync(link);
    if (SPECIAL_PATH.test(target)) break;
    link = target.startsWith('/') ? target : `${removeLastComponent(link)}/${target}`;
    if (readEntryStats(link)?.isSymbolicLink()) continue;
    // The kernel may refuse to follow a link, and `target` may have lost bytes that are not UTF-8.
    return target.includes('\ufffd') ? decline() : fs.statSync(path, NO_THROW_OPTIONS);
  }
  return decline();
}

/** It may also be true of distinct inode numbers above 2^53, so use it only to decline. */
export function mayBeSameFile(first: Stats, second: Stats | undefined): boolean {
  return first.ino === second?.ino && first.dev === second.dev;
}

/** Opens `path`, which was a regular file or missing. If it has become a FIFO or a terminal, nothing blocks. */
export function openOperand(path: string, flags: number, mode?: number): number {
  return fs.openSync(path, flags | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY, mode);
}

export function withOpenFile<T>(
  path: string,
  flags: number,
  action: (descriptor: number) => T,
  mode?: number,
): T {
  const descriptor = openOperand(path, flags, mode);
  try {
    return action(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** `process.umask()` would change the mask for a moment, while other threads may create files. */
export const getUmask = /* @__PURE__ */ memoizeByKey((_run: Run): number => {
  const digits = /^Umask:\s*(\d+)/m.exec(fs.readFileSync('/proc/self/status', 'latin1'))?.[1];
  return parseInt(digits ?? decline(), 8);
});
