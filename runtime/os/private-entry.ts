import { fs } from './descriptors.ts';

/**
 * Creates an empty file or directory that only its owner can access. It fails if `path` exists, so it cannot
 * follow a symbolic link that another process put there.
 */
export function createPrivateEntry(path: string, kind: 'file' | 'directory'): void {
  if (kind === 'directory') fs.mkdirSync(path, 0o700);
  else fs.closeSync(fs.openSync(path, 'wx', 0o600));
}
