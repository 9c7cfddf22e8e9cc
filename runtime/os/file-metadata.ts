import type { Stats } from 'node:fs';
import { fs } from './descriptors.ts';
import type { ExtendedAttributes, FileOperations } from './file-operations.ts';
import { trySystemCall } from './errors.ts';
import { getDescriptorPath } from './procfs.ts';

/** The owner, mode and extended attributes of a file, which determine access to it. */
export interface FileMetadata {
  readonly stats: Stats;
  /** Undefined if they cannot be read, as on the portable back end. */
  readonly attributes: ExtendedAttributes | undefined;
}

/** The kernel removes or recomputes these when the content changes. */
const CONTENT_ATTRIBUTES = ['security.capability', 'security.ima', 'security.evm'];

export function readMetadata(path: string, stats: Stats, files: FileOperations | undefined): FileMetadata {
  return { stats, attributes: trySystemCall(() => files?.readAttributes(path)) };
}

/**
 * Applies `stats` and `attributes` to the file `descriptor`, whose mode is 0600, and returns whether every step
 * succeeded. It stops at the first failure, and no step makes the file accessible to a user whom they exclude.
 */
export function copyMetadata(
  descriptor: number,
  { stats, attributes }: FileMetadata,
  files: FileOperations | undefined,
): boolean {
  const isCopied = trySystemCall(() => {
    const initialStats = fs.fstatSync(descriptor);
    if (initialStats.uid !== stats.uid || initialStats.gid !== stats.gid)
      fs.fchownSync(descriptor, stats.uid, stats.gid);
    // The group bits of `stats.mode` may be the mask of an unknown ACL.
    if (!files || !attributes) return false;
    replaceAttributes(descriptor, attributes, files);
    fs.fchmodSync(descriptor, stats.mode & 0o777);
    return true;
  });
  return isCopied ?? false;
}

function replaceAttributes(descriptor: number, attributes: ExtendedAttributes, files: FileOperations): void {
  // A new file inherits the default ACL of its directory.
  const inherited = files.readAttributes(getDescriptorPath(descriptor));
  for (const name of inherited.keys()) {
    if (!attributes.has(name) && !CONTENT_ATTRIBUTES.includes(name)) files.removeAttribute(descriptor, name);
  }
  for (const [name, value] of attributes) {
    if (CONTENT_ATTRIBUTES.includes(name) || inherited.get(name)?.equals(value)) continue;
    files.setAttribute(descriptor, name, value);
  }
}
