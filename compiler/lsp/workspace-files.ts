/** Finds the files that may reference a binding. */
import { dirname, isAbsolute } from 'node:path';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { walkDirectory } from '../driver/directory-walk.ts';
import { isRalFile } from '../driver/source-paths.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';

const MAX_DIRECTORY_ENTRIES = 500_000;
const EXCLUDED_DIRECTORIES = ['node_modules', '.git'];

export interface WorkspaceFiles {
  /** The `.ral` files, and the scripts without an extension whose `#!` line names ralc. */
  readonly ralPaths: readonly string[];
  /** The JavaScript and TypeScript files. */
  readonly hostPaths: readonly string[];
}

/**
 * Lists the files under the workspace's `rootDirectories`, without following symbolic links. If `document` is in
 * none of them, the files in its own directory are included.
 */
export function listWorkspaceFiles(rootDirectories: readonly string[], document: SourceFile): WorkspaceFiles {
  const paths = new Set<string>();
  let directoryCount = 0;
  const checkLimit = (): void => {
    if (paths.size + directoryCount <= MAX_DIRECTORY_ENTRIES) return;
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      `the workspace exceeds the limit of ${MAX_DIRECTORY_ENTRIES} files; open a subdirectory instead`,
    );
  };
  const addFiles = (directory: string, isRecursive: boolean): void => {
    const shouldEnter = (name: string): boolean => {
      directoryCount++;
      checkLimit();
      return isRecursive && !EXCLUDED_DIRECTORIES.includes(name);
    };
    for (const path of walkDirectory(directory, { shouldEnter })) {
      paths.add(path);
      checkLimit();
    }
  };
  for (const directory of rootDirectories) addFiles(directory, true);
  if (isAbsolute(document.path)) addFiles(dirname(document.path), false);
  return {
    ralPaths: [...paths].filter(isRalFile),
    hostPaths: [...paths].filter((path) => /\.[cm]?[jt]sx?$/.test(path)),
  };
}
