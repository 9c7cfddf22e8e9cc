import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { stageFile, type StagedFile } from '../../runtime/os/atomic-file.ts';
import { toByteArray, getErrorCode } from '../../runtime/os/descriptors.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { getFileIdentity } from '../../runtime/os/file-identity.ts';
import { createDirectories } from './directories.ts';
import { InputError, runFileOperation } from './input-error.ts';

export interface OutputFile {
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly isExecutable?: boolean | undefined;
}

/**
 * Stages all `files` before renaming any, so that each is replaced atomically and a failed write changes none
 * of them. Throws rather than overwrite a path in `inputs`.
 */
export function writeOutputs(files: readonly OutputFile[], inputs: readonly string[]): void {
  const inputsByIdentity = new Map(inputs.map((path) => [getFileIdentity(path), path]));
  const targets = files.map((file) =>
    runFileOperation('write', file.path, () => resolveOutputPath(file, inputsByIdentity)),
  );
  const stagedFiles: StagedFile[] = [];
  try {
    files.forEach(({ path, content, isExecutable }, index) => {
      runFileOperation('write', path, () => {
        createDirectories(dirname(targets[index]!));
        stagedFiles.push(stageFile(targets[index]!, content, isExecutable ? 0o777 : 0o666));
      });
    });
    files.forEach(({ path }, index) => runFileOperation('write', path, () => stagedFiles[index]!.commit()));
  } finally {
    for (const file of stagedFiles) file.discard();
  }
}

/** Whether `path` is a regular file whose bytes equal `content`. */
export function hasFileContent(path: string, content: OutputFile['content']): boolean {
  return (
    trySystemCall(() => fs.statSync(path).isFile() && fs.readFileSync(path).equals(toByteArray(content))) ??
    false
  );
}

/**
 * Validates the output `path` and resolves its symbolic links, so that a link is preserved and its target
 * replaced.
 */
function resolveOutputPath(
  { path, isExecutable }: OutputFile,
  inputs: ReadonlyMap<string | undefined, string>,
): string {
  const createError = (cause: string): InputError => new InputError(`cannot write '${path}': ${cause}`);
  const stats = statOutput(path);
  if (stats?.isDirectory() || path.endsWith('/')) throw createError('it is a directory; name a file with -o');
  if (!stats) return resolveSymlinkTarget(path);
  if (!stats.isFile()) throw createError('it is not a regular file');
  const input = inputs.get(getFileIdentity(path));
  if (input) throw createError(`it would overwrite the input '${input}'; name another file with -o`);
  if (isExecutable && path.endsWith('.ral'))
    throw createError('it would overwrite a script; name another file with -o');
  return fs.realpathSync(path);
}

/** Follows a chain of dangling symbolic links from `path`, and returns the path of the file to create. */
function resolveSymlinkTarget(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return resolveSymlinkTarget(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/**
 * Returns undefined only for ENOENT. In recent Node versions, `throwIfNoEntry: false` also suppresses ENOTDIR.
 */
function statOutput(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path);
  } catch (thrown) {
    if (getErrorCode(thrown) === 'ENOENT') return undefined;
    throw thrown;
  }
}
