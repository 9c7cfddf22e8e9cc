import { memoize } from '../../base/memoize.ts';
import { processState } from '../../base/process-state.ts';
import type { FileOperations } from '../file-operations.ts';
import { getDescriptorPath } from '../procfs.ts';
import { bindFunctions, checkResult, EAGAIN, type Bindings } from './bindings.ts';

const AT_FDCWD = -100;
const AT_SYMLINK_FOLLOW = 0x400;
const LOCK_EX = 2;
const LOCK_NB = 4;
const F_SETSIG = 10;
const F_OFD_GETLK = 36;
const F_SETLEASE = 1024;
const F_RDLCK = 0;
const F_WRLCK = 1;
const F_UNLCK = 2;
const SIGURG = 23;
const EOPNOTSUPP = 95;
/** The kernel's limit on the size of an attribute's value, and on that of the list of names. */
const XATTR_SIZE_MAX = 65_536;

const PROTOTYPES = {
  linkat: ['int', 'str', 'int', 'str', 'int'],
  utimensat: ['int', 'str', 'void *', 'int'],
  listxattr: ['str', 'void *', 'size_t'],
  getxattr: ['str', 'void *', 'void *', 'size_t'],
  fsetxattr: ['int', 'void *', 'void *', 'size_t', 'int'],
  fremovexattr: ['int', 'void *'],
  flock: ['int', 'int'],
  fcntl: ['int', 'int', 'void *'],
};

/** All runs share one instance, so the functions are bound at most once. */
export function getFileOperations(libc: Bindings): FileOperations {
  return (processState.fileOperations ??= createFileOperations(libc));
}

function createFileOperations(libc: Bindings): FileOperations {
  const getFunctions = memoize(() => bindFunctions(libc.koffi, PROTOTYPES));
  const hasFailedWith = (errno: number, result: number): boolean =>
    result < 0 && libc.koffi.errno() === errno;
  return {
    linkDescriptor(descriptor, path) {
      const source = getDescriptorPath(descriptor);
      checkResult(libc, getFunctions().linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW));
    },
    touch(path) {
      checkResult(libc, getFunctions().utimensat(AT_FDCWD, path, null, 0));
    },
    readAttributes(path) {
      const { listxattr, getxattr } = getFunctions();
      const listSize = listxattr(path, null, 0);
      if (listSize === 0 || hasFailedWith(EOPNOTSUPP, listSize)) return new Map();
      const buffer = Buffer.allocUnsafe(XATTR_SIZE_MAX);
      const list = buffer.toString('latin1', 0, checkResult(libc, listxattr(path, buffer, buffer.length)));
      const readValue = (name: string): Buffer =>
        Buffer.from(
          buffer.subarray(0, checkResult(libc, getxattr(path, encodeName(name), buffer, buffer.length))),
        );
      const names = list.split('\0').slice(0, -1);
      return new Map(names.map((name) => [name, readValue(name)]));
    },
    setAttribute(descriptor, name, value) {
      checkResult(libc, getFunctions().fsetxattr(descriptor, encodeName(name), value, value.length, 0));
    },
    removeAttribute(descriptor, name) {
      checkResult(libc, getFunctions().fremovexattr(descriptor, encodeName(name)));
    },
    isLocked(descriptor) {
      const { fcntl, flock } = getFunctions();
      // A `struct flock` that covers the whole file. Its first field is `l_type`.
      const lock = new Int16Array(16).fill(F_WRLCK, 0, 1);
      if (fcntl(descriptor, F_OFD_GETLK, lock) === 0 && lock[0] !== F_UNLCK) return true;
      return hasFailedWith(EAGAIN, flock(descriptor, LOCK_EX | LOCK_NB));
    },
    isOpenForWriting(descriptor) {
      // The kernel signals the holder of a broken lease. SIGIO, the default, would terminate the process.
      if (libc.fcntl(descriptor, F_SETSIG, SIGURG) < 0) return false;
      return hasFailedWith(EAGAIN, libc.fcntl(descriptor, F_SETLEASE, F_RDLCK));
    },
  };
}

function encodeName(name: string): Buffer {
  return Buffer.from(`${name}\0`, 'latin1');
}
