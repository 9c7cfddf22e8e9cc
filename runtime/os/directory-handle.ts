import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { getFileIdentity } from './file-identity.ts';
import { getDescriptorPath, hasProcfs, O_PATH } from './procfs.ts';

const DELETED_SUFFIX = ' (deleted)';

/** Returns the physical path of the directory that the /proc `link` refers to, or its last path if removed. */
export function readDirectoryLink(link: string): string {
  const path = fs.readlinkSync(link);
  return path.endsWith(DELETED_SUFFIX) && !fs.existsSync(path) ? path.slice(0, -DELETED_SUFFIX.length) : path;
}

/**
 * A reference to a directory that is independent of the path used to open it. On Linux it owns a descriptor
 * while it is retained. Otherwise it has only the physical path, and so cannot follow a rename.
 */
export class DirectoryHandle {
  readonly identity: string | undefined;
  #descriptor: number | undefined = undefined;
  #physicalPath = '';
  #referenceCount = 0;

  /** Throws the system's error unless `path` is a directory with search permission. Retain the result. */
  constructor(path: string) {
    if (hasProcfs()) {
      this.#descriptor = fs.openSync(`${path}/.`, O_PATH);
    } else {
      fs.accessSync(`${path}/.`);
      this.#physicalPath = fs.realpathSync.native(path);
    }
    this.identity = getFileIdentity(this.#getCurrentPath());
  }

  retain(): void {
    this.#referenceCount++;
  }

  /** The last release closes the descriptor, which would keep the file system from being unmounted. */
  release(): void {
    if (--this.#referenceCount > 0 || this.#descriptor === undefined) return;
    this.#physicalPath = this.getPhysicalPath();
    fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** Returns undefined if the directory was moved or removed while the handle had no descriptor. */
  getSystemPath(): string | undefined {
    if (this.#descriptor === undefined) {
      if (getFileIdentity(this.#physicalPath) !== this.identity) return undefined;
      if (hasProcfs() && this.#referenceCount > 0)
        this.#descriptor = trySystemCall(() => fs.openSync(this.#physicalPath, O_PATH));
    }
    return this.#getCurrentPath();
  }

  getPhysicalPath(): string {
    if (this.#descriptor === undefined) return this.#physicalPath;
    // The link cannot be read if the path is longer than PATH_MAX.
    return trySystemCall(() => readDirectoryLink(this.#getCurrentPath())) ?? this.#physicalPath;
  }

  #getCurrentPath(): string {
    return this.#descriptor === undefined ? this.#physicalPath : getDescriptorPath(this.#descriptor);
  }
}
