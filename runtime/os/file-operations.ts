declare module '../base/process-state.ts' {
  interface ProcessState {
    /** Set when the libc back end is loaded. */
    fileOperations?: FileOperations;
  }
}

/** Values by name. A name is a byte string, decoded as Latin-1. */
export type ExtendedAttributes = ReadonlyMap<string, Buffer>;

/** The operations on files that Node does not provide. They throw errors with a `code`, as Node's do. */
export interface FileOperations {
  /** Links the file that `descriptor` was opened on with `O_TMPFILE` at `path`. */
  linkDescriptor(descriptor: number, path: string): void;
  /** Includes the POSIX ACL and the SELinux label. Empty on a file system without extended attributes. */
  readAttributes(path: string): ExtendedAttributes;
  setAttribute(descriptor: number, name: string, value: Buffer): void;
  removeAttribute(descriptor: number, name: string): void;
  /** Sets the access and modification times to the kernel's current time, which lags the process's clock. */
  touch(path: string): void;
  /** Whether the file has a `flock` or `fcntl` lock. `descriptor` may acquire a lock, so close it at once. */
  isLocked(descriptor: number): boolean;
  /** Whether the file is open for writing. `descriptor` is read-only, and may acquire a lease likewise. */
  isOpenForWriting(descriptor: number): boolean;
}
