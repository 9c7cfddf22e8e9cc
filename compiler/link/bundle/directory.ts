import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, statSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getFileIdentity } from '../../../runtime/os/file-identity.ts';
import { InputError, runFileOperation } from '../input-error.ts';
import { isDescendantPath, listAncestorPaths } from '../paths.ts';
import { hasFileContent, writeOutputs, type OutputFile } from '../output.ts';
import { computeSha256, MANIFEST_FILE, type Manifest, type ManifestFile } from './manifest.ts';

/**
 * Writes an artifact into `directory`, which may contain a previous artifact and unrelated files. Only files
 * listed in the previous manifest are replaced or removed.
 */
export function writeDirectory(
  directory: string,
  files: readonly OutputFile[],
  inputs: readonly string[],
): void {
  if (existsSync(directory) && !statSync(directory).isDirectory()) {
    throw new InputError(`cannot write '${directory}': it is not a directory`);
  }
  const previousFiles = readPreviousManifestFiles(directory);
  const ownedPaths = new Set(previousFiles && [MANIFEST_FILE, ...previousFiles.map(({ path }) => path)]);
  const outputFiles = files.map((file) => ({ ...file, path: join(directory, file.path) }));
  files.forEach((file, index) => {
    const { path } = outputFiles[index]!;
    const cause = runFileOperation('write', path, () => findWriteConflict(file, directory, ownedPaths));
    if (cause) throw new InputError(`cannot write '${path}': ${cause}; move it, or name another directory`);
  });
  writeOutputs(outputFiles, inputs);

  const retainedIdentities = new Set(
    [...outputFiles.map(({ path }) => path), ...inputs].map(getFileIdentity),
  );
  for (const file of previousFiles ?? []) {
    const path = join(directory, file.path);
    runFileOperation('remove', path, () => {
      if (isUnmodified(directory, file) && !retainedIdentities.has(getFileIdentity(path)))
        removeFileAndEmptyParents(directory, file.path);
    });
  }
}

function readPreviousManifestFiles(directory: string): readonly ManifestFile[] | undefined {
  try {
    const manifest: Manifest = JSON.parse(readFileSync(join(directory, MANIFEST_FILE), 'utf8'));
    return manifest.format === 'ralc-bundle/1'
      ? manifest.files.filter(({ path }) => isDescendantPath(path))
      : undefined;
  } catch {
    return undefined;
  }
}

function findWriteConflict(
  file: OutputFile,
  directory: string,
  ownedPaths: ReadonlySet<string>,
): string | undefined {
  if (hasSymlinkComponent(directory, file.path))
    return 'its path contains a symbolic link that ralc did not create';
  const path = join(directory, file.path);
  if (ownedPaths.has(file.path) || !existsSync(path)) return undefined;
  // An interrupted build may have written an identical file, but no manifest that lists it.
  return hasFileContent(path, file.content) ? undefined : 'it already exists and was not written by ralc';
}

function hasSymlinkComponent(directory: string, path: string): boolean {
  return [...listAncestorPaths(path)].some((ancestor) =>
    lstatSync(join(directory, ancestor), { throwIfNoEntry: false })?.isSymbolicLink(),
  );
}

function isUnmodified(directory: string, file: ManifestFile): boolean {
  const path = join(directory, file.path);
  if (!existsSync(path) || hasSymlinkComponent(directory, file.path) || !statSync(path).isFile())
    return false;
  return computeSha256(readFileSync(path)) === file.sha256;
}

function removeFileAndEmptyParents(directory: string, path: string): void {
  unlinkSync(join(directory, path));
  for (const parent of listAncestorPaths(dirname(path))) {
    if (readdirSync(join(directory, parent)).length > 0) break;
    rmdirSync(join(directory, parent));
  }
}
