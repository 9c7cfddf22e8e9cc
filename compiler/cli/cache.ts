import * as fs from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeFileAtomically } from '../../runtime/os/atomic-file.ts';
import { createDirectories } from '../link/directories.ts';

/** A hash of ralc's code, defined at build time. */
declare const RALC_BUILD: string;

const MAX_ENTRIES = 256;
const MAX_TOTAL_BYTES = 64 * 1024 * 1024;
const CHECKSUM_BYTES = 4;
/** Also matches the temporary file that an interrupted write leaves. */
const ENTRY_NAME = /^[0-9a-f]+\.entry|^\.ralc-\d+-/;

/**
 * Returns the value that this build of ralc stored under `key`. The cache is only an optimization, so any
 * error in the entry or the directory is treated as a miss.
 */
export function readCache(key: string): Buffer | undefined {
  try {
    const { path, header } = locateEntry(key);
    const entry = fs.readFileSync(path);
    const content = entry.subarray(CHECKSUM_BYTES);
    const isChecksumValid = entry.readUInt32BE() === crc32(content);
    return isChecksumValid && content.subarray(0, header.length).equals(header)
      ? content.subarray(header.length)
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores the result of `createValue` under `key`. Calls `createValue` only if the cache directory is writable.
 */
export function writeCache(key: string, createValue: () => Buffer): void {
  try {
    createDirectories(getCacheDirectory(), 0o700);
    fs.accessSync(getCacheDirectory(), fs.constants.W_OK);
    const { path, header } = locateEntry(key);
    const entry = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), header, createValue()]);
    if (entry.length > MAX_TOTAL_BYTES / 4) return;
    entry.writeUInt32BE(crc32(entry.subarray(CHECKSUM_BYTES)));
    writeFileAtomically(path, entry, 0o600);
    // Scanning the directory costs more than the write, so only large entries and one in eight others trigger
    // it.
    if (entry.length > MAX_TOTAL_BYTES / MAX_ENTRIES || entry[0]! % 8 === 0) evictOldestEntries();
  } catch {
    // A failed write, as on a read-only or full disk, affects only performance.
  }
}

function getCacheDirectory(): string {
  const { RALC_CACHE_DIR, XDG_CACHE_HOME = '', HOME = '' } = process.env;
  if (RALC_CACHE_DIR) return RALC_CACHE_DIR;
  if (isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, 'ralc');
  if (isAbsolute(HOME)) return join(HOME, '.cache/ralc');
  throw new Error('there is no cache directory');
}

/** The header contains the full `key`, so a collision of file names causes only a cache miss. */
function locateEntry(key: string): { path: string; header: Buffer } {
  const directory = getCacheDirectory();
  const { uid, mode } = fs.statSync(directory);
  // Entries are executed as code, so only the current user may have write access.
  if (uid !== process.geteuid?.() || mode & 0o022)
    throw new Error('the cache directory is writable by another user');
  return {
    path: join(directory, `${crc32(key).toString(16)}.entry`),
    header: Buffer.from(JSON.stringify([RALC_BUILD, key])),
  };
}

function evictOldestEntries(): void {
  const directory = getCacheDirectory();
  const entries = fs
    .readdirSync(directory)
    .filter((name) => ENTRY_NAME.test(name))
    .map((name) => ({ name, stats: fs.statSync(join(directory, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let totalBytes = 0;
  entries.forEach(({ name, stats }, index) => {
    totalBytes += stats.size;
    if (index >= MAX_ENTRIES || totalBytes > MAX_TOTAL_BYTES) fs.unlinkSync(join(directory, name));
  });
}
