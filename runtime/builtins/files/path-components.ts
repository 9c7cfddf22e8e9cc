/** Lexical operations on paths, as POSIX defines them for `basename` and `dirname`. */

const SLASH = 0x2f;

/** Returns the last component of `path`: `/` if it has only slashes, and `''` if it is empty. */
export function getLastComponent(path: string): string {
  const end = skipTrailingSlashes(path, path.length);
  return end === 0 ? path.slice(0, 1) : path.slice(path.lastIndexOf('/', end - 1) + 1, end);
}

/** Returns `path` without its last component, or `.` if it has no other. Node's `dirname` keeps repeated slashes. */
export function removeLastComponent(path: string): string {
  const separatorIndex = path.lastIndexOf('/', skipTrailingSlashes(path, path.length) - 1);
  return separatorIndex < 0 ? '.' : path.slice(0, skipTrailingSlashes(path, separatorIndex)) || '/';
}

/** Returns the offset at which the run of slashes that ends at `end` starts. */
function skipTrailingSlashes(path: string, end: number): number {
  while (end > 0 && path.charCodeAt(end - 1) === SLASH) end--;
  return end;
}
