import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

export const PRIVATE_MODE = 0o600;
/** The mode of a new file, before the umask applies. */
export const DEFAULT_MODE = 0o666;
/** Linux's `__O_TMPFILE`, which `fs.constants` lacks. */
const TMPFILE_FLAG = 0o20000000;

export function createTemporaryPath(directory: string): string {
  return `${directory}/.ralc-${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** Opens an `O_TMPFILE` file for reading and writing. Returns undefined where that fails or is unsupported. */
export function openLinkableFile(directory: string, mode: number): number | undefined {
  if (process.platform !== 'linux') return undefined;
  const { O_DIRECTORY, O_RDWR } = fs.constants;
  return trySystemCall(() => fs.openSync(directory, TMPFILE_FLAG | O_DIRECTORY | O_RDWR, mode));
}

/** Creates a private file for reading and writing, and unlinks it while it is still empty. */
export function openUnlinkedFile(directory: string): number {
  const path = createTemporaryPath(directory);
  const descriptor = fs.openSync(path, 'wx+', PRIVATE_MODE);
  try {
    fs.unlinkSync(path);
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
  return descriptor;
}

/** Creates the new file `path`, calls `write` on it, and returns its descriptor. Removes the file if `write` throws. */
export function createStagingFile(path: string, mode: number, write: (descriptor: number) => void): number {
  const descriptor = fs.openSync(path, 'wx', mode);
  try {
    write(descriptor);
    return descriptor;
  } catch (error) {
    fs.closeSync(descriptor);
    removeFile(path);
    throw error;
  }
}

/** Unlinks `path`, and ignores a failure. */
export function removeFile(path: string): void {
  trySystemCall(() => fs.unlinkSync(path));
}

/** Returns the first result of `action` on a temporary directory. If it throws on all, throws the first error. */
export function tryTemporaryDirectories<T>(action: (directory: string) => T): T {
  const errors: unknown[] = [];
  for (const directory of new Set([process.env.TMPDIR || '/tmp', '/tmp', '/var/tmp', '/dev/shm'])) {
    try {
      return action(directory);
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}
