/** Replaces a file atomically with content that is in memory. */
import { fs } from './descriptors.ts';
import { splitPath } from './parent-directory.ts';
import { createStagingFile, createTemporaryPath, DEFAULT_MODE, removeFile } from './temporary-file.ts';

/** A complete temporary file in the directory of its destination. */
export interface StagedFile {
  /** Renames the file over the destination. */
  commit(): void;
  /** Removes the file, unless it was committed. */
  discard(): void;
}

/** Writes `content` to a temporary file beside `destination`. It has `mode` less the umask, and none of the old metadata. */
export function stageFile(
  destination: string,
  content: string | Uint8Array,
  mode = DEFAULT_MODE,
): StagedFile {
  const temporaryPath = createTemporaryPath(splitPath(destination).directory);
  fs.closeSync(createStagingFile(temporaryPath, mode, (descriptor) => fs.writeFileSync(descriptor, content)));
  return {
    commit: () => fs.renameSync(temporaryPath, destination),
    discard: () => removeFile(temporaryPath),
  };
}

/** Stages a file and renames it over its destination, so that a reader sees either the old content or the new. */
export function writeFileAtomically(...args: Parameters<typeof stageFile>): void {
  const file = stageFile(...args);
  try {
    file.commit();
  } catch (error) {
    file.discard();
    throw error;
  }
}
