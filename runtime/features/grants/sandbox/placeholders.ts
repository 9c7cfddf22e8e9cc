import { processState } from '../../../base/process-state.ts';
import { fs } from '../../../os/descriptors.ts';
import { trySystemCall } from '../../../os/errors.ts';
import { listPathAndAncestors } from '../regions.ts';

export function isPlaceholder(path: string): boolean {
  return processState.placeholderCounts?.has(path) ?? false;
}

/**
 * Creates each of `paths` as an empty directory, and returns a function that releases them. The directories are
 * reference-counted, because removing one would unmask it in every running sandbox.
 */
export function acquirePlaceholders(paths: readonly string[]): () => void {
  const counts = (processState.placeholderCounts ??= new Map<string, number>());
  const acquiredPaths: string[] = [];
  const release = (): void => {
    for (const path of acquiredPaths.splice(0).reverse()) {
      const remaining = counts.get(path)! - 1;
      counts.set(path, remaining);
      if (remaining > 0) continue;
      counts.delete(path);
      // `rmdir` fails on a directory that is no longer empty, which is then kept.
      trySystemCall(() => fs.rmdirSync(path));
    }
  };
  try {
    for (const path of paths.flatMap((path) => listPathAndAncestors(path).reverse())) {
      if (!counts.has(path)) {
        if (fs.existsSync(path)) continue;
        fs.mkdirSync(path);
      }
      counts.set(path, (counts.get(path) ?? 0) + 1);
      acquiredPaths.push(path);
    }
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
