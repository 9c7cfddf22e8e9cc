import type { Stats } from 'node:fs';
import { fs, writeAll } from '../../os/descriptors.ts';
import { isSparse } from '../../os/file-status.ts';
import { invalidateSystemPrograms } from '../../process/system-programs.ts';
import { reserveBytes, type Call } from './call.ts';
import { CP } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { forEachSource } from './destinations.ts';
import {
  EXECUTE_BITS,
  mayBeSameFile,
  readEntryStats,
  readTargetStats,
  resolveOperand,
  withOpenFile,
} from './files.ts';
import { readRange } from './input.ts';

export const getCpUtility = /* @__PURE__ */ defineUtility(CP, (call) =>
  forEachSource(call, (source, destination, destinationStats) =>
    copyFile(call, resolveOperand(call, source), destination, destinationStats),
  ),
);

/** `fs.copyFileSync` would ignore the umask and default ACLs, and change the mode of an existing file. */
function copyFile(call: Call, source: string, destination: string, entryStats: Stats | undefined): void {
  const { options } = call;
  const { O_CREAT, O_EXCL, O_RDONLY, O_TRUNC, O_WRONLY } = fs.constants;
  // `-r` copies a link as a link.
  const stats = options.has('-r') ? readEntryStats(source) : readTargetStats(source);
  if (!stats?.isFile() || isSparse(stats)) decline();
  if (entryStats) {
    const targetStats = readTargetStats(destination, entryStats);
    if (!targetStats?.isFile() || mayBeSameFile(stats, targetStats) || options.has('-n')) decline();
    reserveBytes(call, targetStats.size);
  }
  const content = withOpenFile(source, O_RDONLY, (file) => readRange(call, file, stats, 0, stats.size));
  if (stats.mode & EXECUTE_BITS) invalidateSystemPrograms(call.cx.run);
  const writeContent = (file: number): void => {
    try {
      writeAll(file, content);
    } catch (error) {
      // The system's program repeats the copy, which a read-only or, with `-n`, any existing file would prevent.
      if (!entryStats) fs.unlinkSync(destination);
      throw error;
    }
  };
  const flags = O_WRONLY | (entryStats ? O_TRUNC : O_CREAT | O_EXCL);
  withOpenFile(destination, flags, writeContent, stats.mode & 0o777);
}
