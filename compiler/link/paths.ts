import { dirname, extname } from 'node:path';

export function removeRalExtension(path: string): string {
  return extname(path) === '.ral' ? path.slice(0, -'.ral'.length) : path;
}

/** Whether Node loads the file at `path` as it is. TypeScript and JSX must be compiled first. */
export function isPlainJavaScript(path: string): boolean {
  return /\.[cm]?js$/.test(path);
}

/** Returns the path at which `tsc` looks for the declarations of the JavaScript module or ral file `path`. */
export function getDeclarationsPath(path: string): string {
  return isPlainJavaScript(path)
    ? path.replace(/\.([cm]?)js$/, '.d.$1ts')
    : `${removeRalExtension(path)}.d.ral.ts`;
}

/** Whether the relative `path` has no `..` segment, and so stays within its base directory. */
export function isDescendantPath(path: string): boolean {
  return !path.split('/').includes('..');
}

/** Yields `path`, then each of its ancestor directories except `.` and `/`, innermost first. */
export function* listAncestorPaths(path: string): Generator<string> {
  for (let ancestor = path; ancestor !== dirname(ancestor); ancestor = dirname(ancestor)) yield ancestor;
}
