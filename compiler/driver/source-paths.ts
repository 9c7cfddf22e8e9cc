import { closeSync, openSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { walkDirectory } from './directory-walk.ts';

/** Matches a `#!` line that names the program `ral` or `ralc`, and not only a directory of that name. */
const SHEBANG = /^#!(?:.*[ \t/])?ralc?(?![\w/-])/;
const MAX_SHEBANG_BYTES = 256;

/**
 * Returns the paths of the ral files under `directory`, sorted by name. Skips `node_modules`, hidden
 * directories and symbolic links. An unreadable directory is passed to `reportError` as an `InputError`.
 */
export function listSourcePaths(directory: string, reportError: (thrown: unknown) => void): string[] {
  const shouldEnter = (name: string): boolean => name !== 'node_modules' && !name.startsWith('.');
  return [...walkDirectory(directory, { shouldEnter, reportError })].filter(isRalFile);
}

/** Whether `path` is a `.ral` file, or a script without an extension whose `#!` line runs ral or ralc. */
export function isRalFile(path: string): boolean {
  const extension = extname(path);
  return extension === '' ? SHEBANG.test(trySystemCall(() => readPrefix(path)) ?? '') : extension === '.ral';
}

function readPrefix(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.alloc(MAX_SHEBANG_BYTES);
    return buffer.toString('latin1', 0, readSync(descriptor, buffer));
  } finally {
    closeSync(descriptor);
  }
}
