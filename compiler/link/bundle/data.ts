import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { getFileIdentity } from '../../../runtime/os/file-identity.ts';
import { InputError, runFileOperation } from '../input-error.ts';
import { isDescendantPath } from '../paths.ts';
import type { OutputFile } from '../output.ts';

/** Limited because an artifact is assembled in memory. */
const MAX_TOTAL_BYTES = 1024 ** 3;

/** `path` is relative to the root of the artifact, and `source` is the path that the file was read from. */
export interface DataFile extends OutputFile {
  readonly source: string;
}

/**
 * Reads `paths` recursively, following symbolic links and skipping `output`. A file's path in the artifact is
 * relative to the first of `bases` that contains it; if none does, it goes in the artifact's root.
 */
export function readDataFiles(
  paths: readonly string[],
  bases: readonly string[],
  output: string,
): DataFile[] {
  const outputIdentity = getFileIdentity(output);
  const dataFiles = new Map<string, Omit<DataFile, 'content'>>();
  let totalBytes = 0;

  const visitPath = (source: string, path: string, ancestors: readonly (string | undefined)[]): void => {
    const createError = (cause: string): InputError => new InputError(`cannot include '${source}': ${cause}`);
    const stats = runFileOperation('include', source, () => statSync(source));
    const identity = getFileIdentity(source);
    if (identity === outputIdentity && ancestors.length === 0) throw createError('it is the output');
    if (identity === outputIdentity) return;
    if (ancestors.includes(identity))
      throw createError('it is a symbolic link to one of its ancestor directories');
    if (stats.isDirectory()) {
      for (const name of runFileOperation('include', source, () => readdirSync(source))) {
        visitPath(join(source, name), join(path, name), [...ancestors, identity]);
      }
      return;
    }
    if (!stats.isFile()) throw createError('it is not a regular file or a directory');
    totalBytes += stats.size;
    if (totalBytes > MAX_TOTAL_BYTES) throw createError('the total size of the data files exceeds 1 GiB');
    // Deduplicates a file that is included both directly and through its directory.
    dataFiles.set(`${identity} ${path}`, { source, path, isExecutable: (stats.mode & 0o100) !== 0 });
  };

  for (const path of paths) visitPath(path, getArtifactPath(path, bases), []);
  return [...dataFiles.values()].map((file) => ({
    ...file,
    content: runFileOperation('include', file.source, () => readFileSync(file.source)),
  }));
}

function getArtifactPath(path: string, bases: readonly string[]): string {
  return bases.map((base) => relative(base, path)).find(isDescendantPath) ?? basename(resolve(path));
}
