import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

/**
 * Returns the path of ralc: `configuredPath` unless that is empty, else the workspace's own version, else the first
 * in `searchPath`. Returns undefined if there is no such executable file.
 */
export function findServerPath(
  configuredPath: string,
  rootDirectories: readonly string[],
  searchPath: string,
): string | undefined {
  const directories = [
    ...rootDirectories.map((root) => join(root, 'node_modules/.bin')),
    ...searchPath.split(delimiter).filter(isAbsolute),
  ];
  const candidates =
    configuredPath === ''
      ? directories.map((directory) => join(directory, 'ralc'))
      : [resolve(rootDirectories[0] ?? '/', configuredPath)];
  return candidates.find(isExecutableFile);
}

function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
