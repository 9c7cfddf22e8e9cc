/** Facts about installed packages and the files of JavaScript modules. */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { stripTextByteOrderMark } from '../../runtime/base/byte-order-mark.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { listAncestorPaths } from './paths.ts';

/** The esbuild options under which a specifier resolves to the file that Node would load. */
export const NODE_RESOLUTION = {
  platform: 'node',
  conditions: ['module-sync'],
  mainFields: ['main'],
} satisfies import('esbuild').BuildOptions;

export interface PackageJson {
  readonly version?: unknown;
  readonly type?: unknown;
  readonly exports?: unknown;
}

/** Returns `@scope/name` or `name`, without the subpath of the bare `specifier`. */
export function getPackageName(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** Returns the path of `name` in the absolute `directory` and in each of its ancestors, innermost first. */
export function listSearchPaths(directory: string, name: string): string[] {
  return [...listAncestorPaths(directory), '/'].map((ancestor) => join(ancestor, name));
}

/** Returns the real path of the installed package that contains `specifier`, as seen from `directory`. */
export function findPackageRoot(directory: string, specifier: string): string | undefined {
  const root = listSearchPaths(directory, `node_modules/${getPackageName(specifier)}`).find(existsSync);
  return root && realpathSync.native(root);
}

/** Resolves the symbolic links in `path`, whose last components need not exist or may name a pipe. */
export function getRealPath(path: string): string {
  const realPath = trySystemCall(() => realpathSync.native(path));
  if (realPath !== undefined) return realPath;
  const absolute = resolve(path);
  return join(getRealPath(dirname(absolute)), basename(absolute));
}

/** Returns the directory from which `scriptPath` resolves its imports: as in Node, that of its real path. */
export function getImportDirectory(scriptPath: string): string {
  return dirname(getRealPath(scriptPath));
}

/** Returns an empty object for a missing or malformed file. */
export function readPackageJson(path: string): PackageJson {
  try {
    return Object(JSON.parse(stripTextByteOrderMark(readFileSync(path, 'utf8')))) as PackageJson;
  } catch {
    return {};
  }
}

/** Whether the extension of `path`, or else the nearest package.json, makes it an ES module. */
export function isDeclaredEsModule(path: string): boolean {
  if (!path.endsWith('.js')) return path.endsWith('.mjs');
  const scope = listSearchPaths(dirname(path), 'package.json').find(existsSync);
  return scope !== undefined && readPackageJson(scope).type === 'module';
}

/**
 * Returns the specifier by which Node imports the file `path` of the package at `root`. Unlike `require` and
 * bundlers, `import` does not add an extension to a subpath.
 */
export function completeSpecifier(specifier: string, root: string | undefined, path: string): string {
  const name = getPackageName(specifier);
  const isComplete = !root || name === specifier || readPackageJson(join(root, 'package.json')).exports;
  return isComplete ? specifier : `${name}/${relative(root, path)}`;
}

/** Returns the specifier by which a module in `directory` imports the file `path`. */
export function createRelativeSpecifier(directory: string, path: string): string {
  const relativePath = relative(directory, path);
  return relativePath.startsWith('../') ? relativePath : `./${relativePath}`;
}
