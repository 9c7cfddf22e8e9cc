import { closeSync, writeFileSync } from 'node:fs';
import { SYNTHETIC_SITE } from '../../runtime/base/site.ts';
import { selectBackend } from '../../runtime/core/backend.ts';
import { createPackageLibc } from '../../runtime/entry/libc.ts';
import { AtomicFileWriter } from '../../runtime/os/atomic-file-writer.ts';
import type { ProcessBackend } from '../../runtime/os/backend.ts';
import { findReplaceableFile } from '../../runtime/os/replaceable-file.ts';
import { InputError, toFileError } from '../link/input-error.ts';

/** Replaces the content of the regular file `path` as `>` does, so that it keeps its links and its metadata. */
export async function replaceFile(path: string, content: string): Promise<void> {
  const destination = findReplaceableFile(path);
  if (destination === undefined)
    throw new InputError(`cannot write '${path}': it is not a regular file; use - for standard input`);
  let backend: ProcessBackend | undefined;
  const getBackend = (): ProcessBackend => (backend ??= selectBackend(createPackageLibc(), SYNTHETIC_SITE));
  try {
    await writeAndCommit(new AtomicFileWriter(destination, getBackend), content);
  } catch (thrown) {
    throw toFileError('write', path, thrown);
  } finally {
    await backend?.close?.();
  }
}

async function writeAndCommit(writer: AtomicFileWriter, content: string): Promise<void> {
  try {
    writeFileSync(writer.descriptor, content);
    await writer.commit();
  } finally {
    writer.discardUnlessCommitted();
    closeSync(writer.descriptor);
  }
}
