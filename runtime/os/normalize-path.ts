import { tryLstat } from './file-status.ts';

/** Removes `.` and repeated slashes, and folds each `..` unless it follows a symbolic link. */
export function normalizePath(path: string): string {
  const root = path.startsWith('/') ? '/' : '';
  const components: string[] = [];
  const canFold = (): boolean =>
    components.length > 0 &&
    components.at(-1) !== '..' &&
    !tryLstat(root + components.join('/'))?.isSymbolicLink();
  for (const component of path.split('/')) {
    if (component === '..' && canFold()) components.pop();
    else if (component !== '' && component !== '.') components.push(component);
  }
  return root + components.join('/') || '.';
}

/** Resolves `path` against `directory`. The result refers to the same file as the kernel's resolution does. */
export function joinPath(directory: string, path: string): string {
  return normalizePath(path.startsWith('/') ? path : `${directory}/${path}`);
}
