import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Resolves `specifier` from ralc's own installation. */
export function resolvePackage(specifier: string): string {
  return createRequire(import.meta.filename).resolve(specifier);
}

/** Returns the path of the file `name` in ralc's `dist/`. */
export function getDistPath(name: string): string {
  return join(dirname(resolvePackage('ralc/runtime')), name);
}
