import { gzipSync, Zip, ZipDeflate } from 'fflate';
import { packTar } from 'modern-tar';
import { toByteArray } from '../../../runtime/os/descriptors.ts';
import { InputError, USAGE_STATUS } from '../input-error.ts';
import type { OutputFile } from '../output.ts';

export type Archiver = (files: readonly OutputFile[]) => Uint8Array | Promise<Uint8Array>;

/** The modification date of every entry, close to the earliest that the zip format can represent. */
const ENTRY_DATE = [1980, 0, 2] as const;
const REGULAR_FILE = 0o100000;
const ZIP_HOST_UNIX = 3;
const MAX_ZIP_FILES = 0xffff;

/**
 * Returns the archiver for the extension of `path`, or undefined for a directory. Its output is deterministic.
 */
export function selectArchiver(path: string): Archiver | undefined {
  if (/\.(tar\.gz|tgz)$/i.test(path)) return createTarGz;
  if (/\.zip$/i.test(path)) return createZip;
  if (/\.(tar|gz|xz|bz2|zst|7z)$/i.test(path)) {
    throw new InputError(`cannot write '${path}': an archive must be a .tar.gz or a .zip`, USAGE_STATUS);
  }
  return undefined;
}

function getFileMode({ isExecutable }: OutputFile): number {
  return isExecutable ? 0o755 : 0o644;
}

async function createTarGz(files: readonly OutputFile[]): Promise<Uint8Array> {
  const mtime = new Date(Date.UTC(...ENTRY_DATE));
  const entries = files.map((file) => {
    const body = toByteArray(file.content);
    return { header: { name: file.path, size: body.length, mode: getFileMode(file), mtime }, body };
  });
  // Uses fflate, since zlib's output varies with the Node version and the CPU.
  return gzipSync(await packTar(entries), { mtime: 0 });
}

function createZip(files: readonly OutputFile[]): Uint8Array {
  if (files.length > MAX_ZIP_FILES)
    throw new InputError(`a .zip can contain at most ${MAX_ZIP_FILES} files; use a .tar.gz`);
  const chunks: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const file of files) {
    const entry = new ZipDeflate(file.path);
    // Zip stores local time, so a local date is encoded identically in every time zone.
    entry.mtime = new Date(...ENTRY_DATE);
    entry.os = ZIP_HOST_UNIX;
    entry.attrs = (REGULAR_FILE | getFileMode(file)) << 16;
    archive.add(entry);
    entry.push(toByteArray(file.content), true);
  }
  archive.end();
  return Buffer.concat(chunks);
}
