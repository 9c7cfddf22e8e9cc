import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { MAX_SYMLINK_COUNT } from './file-status.ts';
import { splitPath } from './parent-directory.ts';

/** The `statfs` types of proc, sysfs, cgroup, cgroup2, debugfs, tracefs, securityfs, configfs and selinuxfs. */
const KERNEL_FILE_SYSTEMS = [
  0x9fa0, 0x62656572, 0x27e0eb, 0x63677270, 0x64626720, 0x74726163, 0x73636673, 0x62656570, 0xf97cff8c,
  // binfmt_misc, efivarfs and resctrl.
  0x42494e4d, 0xde5e81e4, 0x7655821,
];

/**
 * Follows the symbolic links in the last component of `path`, and returns the path of the regular file,
 * whether or not it exists yet. Returns undefined for any other kind of file, and for a path that cannot be
 * resolved: opening it then reports the error. `..` is left to the kernel.
 */
export function findReplaceableFile(path: string): string | undefined {
  return trySystemCall(() => {
    for (let linkCount = 0, file = path; linkCount <= MAX_SYMLINK_COUNT; linkCount++) {
      const { directory } = splitPath(file);
      if (isKernelDirectory(directory)) return undefined;
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      if (!stats || stats.isFile()) return file.endsWith('/') ? undefined : file;
      if (!stats.isSymbolicLink()) return undefined;
      const target = fs.readlinkSync(file);
      file = target.startsWith('/') ? target : `${directory}/${target}`;
    }
    return undefined;
  });
}

/** The files in such a directory are interfaces to the kernel, although their type is "regular". */
function isKernelDirectory(directory: string): boolean {
  if (process.platform !== 'linux') return directory === '/dev/fd';
  return KERNEL_FILE_SYSTEMS.includes(fs.statfsSync(directory).type);
}
