import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { getErrorCode } from '../../runtime/os/descriptors.ts';

/**
 * Creates `path` and its missing ancestors. Node's recursive `mkdir` loops forever under a directory that
 * rejects new entries, such as `/proc`.
 */
export function createDirectories(path: string, mode?: number): void {
  if (existsSync(path) || path === dirname(path)) return;
  createDirectories(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (thrown) {
    // A concurrent process may have created it.
    if (getErrorCode(thrown) !== 'EEXIST') throw thrown;
  }
}
