import { readdirSync, type Dirent } from 'node:fs';
import { joinPath } from '../../runtime/os/normalize-path.ts';
import { runFileOperation } from '../link/input-error.ts';

interface WalkOptions {
  /** Whether to enter the subdirectory `name`. */
  readonly shouldEnter: (name: string) => boolean;
  /** Receives an `InputError` for each unreadable directory, which is skipped. */
  readonly reportError?: (thrown: unknown) => void;
}

/** Yields the paths of the regular files under `directory`, sorted by name. Skips symbolic links. */
export function* walkDirectory(directory: string, options: WalkOptions): Generator<string> {
  let entries: Dirent[] = [];
  try {
    entries = runFileOperation('read', directory, () => readdirSync(directory, { withFileTypes: true }));
  } catch (thrown) {
    options.reportError?.(thrown);
  }
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    const path = joinPath(directory, entry.name);
    if (entry.isFile()) yield path;
    else if (entry.isDirectory() && options.shouldEnter(entry.name)) yield* walkDirectory(path, options);
  }
}
