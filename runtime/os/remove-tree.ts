import { fs, getErrorCode } from './descriptors.ts';

const SEPARATOR = /* @__PURE__ */ Uint8Array.of(0x2f);
const OWNER_ACCESS = 0o700;

/** Receives an entry that could not be removed. */
type ErrorHandler = (path: Buffer, error: unknown) => void;

/**
 * Removes the entry at `path`, if any, and all that it contains. Unlike `fs.rm`, it removes read-only
 * directories, enters no mount point on Linux, and continues after an error. It follows no symbolic link.
 * It yields after each entry, so that the caller can let the event loop poll.
 */
export function* removeTree(path: Buffer, onError: ErrorHandler, isDirectory?: boolean): Generator<void> {
  try {
    if (!(isDirectory ?? fs.lstatSync(path).isDirectory())) fs.unlinkSync(path);
    else if (!removeIfEmpty(path)) {
      if ((fs.lstatSync(path).mode & OWNER_ACCESS) !== OWNER_ACCESS) fs.chmodSync(path, OWNER_ACCESS);
      for (const entry of fs.readdirSync(path, { withFileTypes: true, encoding: 'buffer' })) {
        yield* removeTree(Buffer.concat([path, SEPARATOR, entry.name]), onError, entry.isDirectory());
        yield;
      }
      fs.rmdirSync(path);
    }
  } catch (error) {
    if (getErrorCode(error) !== 'ENOENT') onError(path, error);
  }
}

/** For a mount point, Linux reports EBUSY before it tests whether the directory is empty. */
function removeIfEmpty(directory: Buffer): boolean {
  try {
    fs.rmdirSync(directory);
    return true;
  } catch (error) {
    if (getErrorCode(error) === 'ENOTEMPTY' || getErrorCode(error) === 'EEXIST') return false;
    throw error;
  }
}
