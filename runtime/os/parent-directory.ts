import { fs } from './descriptors.ts';
import { getDescriptorPath, hasProcfs, O_PATH } from './procfs.ts';

/** The directory of a file. With `/proc`, it stays the same directory if it is renamed. */
export interface ParentDirectory {
  /** Valid until `close`, even if the working directory or a link in the original path changes. */
  readonly path: string;
  /** Rebases a path with the same directory part as the original onto `path`. Returns any other unchanged. */
  resolve(siblingPath: string): string;
  close(): void;
}

/** Splits `path` at its last slash, without normalizing it. */
export function splitPath(path: string): { directory: string; name: string } {
  const index = path.lastIndexOf('/');
  return { directory: index < 0 ? '.' : path.slice(0, index) || '/', name: path.slice(index + 1) };
}

export function openParentDirectory(filePath: string): ParentDirectory {
  const { directory } = splitPath(filePath);
  let descriptor = hasProcfs() ? fs.openSync(directory, O_PATH | fs.constants.O_DIRECTORY) : undefined;
  const path = descriptor === undefined ? fs.realpathSync.native(directory) : getDescriptorPath(descriptor);
  return {
    path,
    resolve(siblingPath) {
      const sibling = splitPath(siblingPath);
      return sibling.directory === directory ? `${path}/${sibling.name}` : siblingPath;
    },
    close() {
      if (descriptor !== undefined) fs.closeSync(descriptor);
      descriptor = undefined;
    },
  };
}
