import { closeSync, openSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { readChunk, retryUntilReady } from '../../runtime/os/descriptors.ts';
import { runFileOperation } from '../link/input-error.ts';

export const STDIN_NAME = '<stdin>';

export const MAX_SOURCE_BYTES = 32 * 1024 * 1024;

/** The state of a path when the compiler read it. A missing file also affects the compiled program. */
export interface FileSnapshot {
  /** Absolute. */
  readonly path: string;
  readonly file?: { readonly realPath: string; readonly bytes: Buffer } | undefined;
}

/** Reads `path` only if it is a regular file: reading a pipe or a device would consume the program's input. */
export function readFileSnapshot(path: string): FileSnapshot {
  try {
    if (!statSync(path).isFile()) return { path };
    return { path, file: { realPath: realpathSync.native(path), bytes: readFileSync(path) } };
  } catch {
    return { path };
  }
}

/** Reads a user-supplied `path`, which may be a pipe or a device. */
export function readInputFile(path: string): Buffer {
  const descriptor = runFileOperation('read', path, () => openSync(path, 'r'));
  try {
    return readBytes(path, descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function readStandardInput(): Buffer {
  return readBytes(STDIN_NAME, 0);
}

/** Stops after `MAX_SOURCE_BYTES` is exceeded, since the input may be infinite. */
function readBytes(name: string, descriptor: number): Buffer {
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= MAX_SOURCE_BYTES;) {
    const chunk = runFileOperation('read', name, () => retryUntilReady(() => readChunk(descriptor)));
    if (chunk.length === 0) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  return Buffer.concat(chunks);
}

/** File snapshots in a JSON-serializable form. */
export type FileFingerprints = readonly (readonly [path: string, fingerprint: string])[];

export function createFingerprints(snapshots: readonly FileSnapshot[]): FileFingerprints {
  return snapshots.map((fileSnapshot) => [fileSnapshot.path, getFingerprint(fileSnapshot)]);
}

/** Whether every file still matches its fingerprint. Compares contents, since timestamps can miss an edit. */
export function areFilesUnchanged(fingerprints: FileFingerprints): boolean {
  return fingerprints.every(([path, expected]) => getFingerprint(readFileSnapshot(path)) === expected);
}

function getFingerprint({ file }: FileSnapshot): string {
  return file ? `${file.realPath}\0${file.bytes.toString('latin1')}` : '';
}
