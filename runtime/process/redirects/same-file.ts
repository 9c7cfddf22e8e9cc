import { findReplaceableFile } from '../../os/replaceable-file.ts';
import { formatFileIdentity, readIdentityStats } from '../../os/file-identity.ts';
import type { WriteMode } from '../../core/audit-recorder.ts';
import type { Context } from '../../core/context.ts';
import { getStandardStreamNumber, type NamedFile } from '../../io/open-file.ts';
import type { Sink } from '../../core/streams.ts';
import { findStage } from '../stage.ts';

/** A key that is equal for all paths to one regular file, which need not exist yet. */
export function getFileId(path: string): string | undefined {
  const stats = readIdentityStats(path);
  if (stats) return stats.isFile() ? formatFileIdentity(stats) : undefined;
  const missingFile = findReplaceableFile(path);
  if (missingFile === undefined) return undefined;
  const nameStart = missingFile.lastIndexOf('/') + 1;
  const directory = readIdentityStats(`${missingFile.slice(0, nameStart)}.`);
  return directory && `${formatFileIdentity(directory)}/${missingFile.slice(nameStart)}`;
}

export function isSameFile(first: NamedFile, second: NamedFile): boolean {
  // `/dev/stdout` names the script's current stream, and not the file on the process's descriptor 1.
  if (getStandardStreamNumber(first) >= 0 || getStandardStreamNumber(second) >= 0) return false;
  const fileId = getFileId(first.systemPath);
  return fileId !== undefined && fileId === getFileId(second.systemPath);
}

/**
 * The sink of an enclosing redirect to `file`, if opening the file again for descriptor `fd` would
 * overwrite that redirect's output or be overwritten by it.
 */
export function findSinkOfFile(cx: Context, fd: number, mode: WriteMode, file: NamedFile): Sink | undefined {
  const isNewStandardOutput = fd === 1 && mode !== 'append';
  // `> file` inside a block that has `> file 2>&1` is an ordinary replacement.
  if (isNewStandardOutput && cx.stderr.fileId === cx.uncapturedStdout.fileId) return undefined;
  const candidates = isNewStandardOutput ? [cx.stderr] : [cx.uncapturedStdout, cx.stderr];
  return candidates.find(({ fileId }) => fileId !== undefined && fileId === getFileId(file.systemPath));
}

/** Whether an earlier stage of the pipeline is writing its standard error to `file`. */
export function isUpstreamErrorFile(cx: Context, file: NamedFile): boolean {
  for (let stage = findStage(cx)?.upstream; stage; stage = stage.upstream)
    if (stage.errorFileId !== undefined && stage.errorFileId === getFileId(file.systemPath)) return true;
  return false;
}
