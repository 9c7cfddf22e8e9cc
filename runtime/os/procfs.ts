/** Access to the current process's entries in Linux's /proc. */
import { memoize } from '../base/memoize.ts';
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';

/** Linux's value, which `fs.constants` lacks. Opening a file with it requires no read permission. */
export const O_PATH = 0o10000000;

export const hasProcfs = /* @__PURE__ */ memoize(
  () => process.platform === 'linux' && fs.existsSync('/proc/self/fd'),
);

/** Returns a path that resolves to the file open on `descriptor`, even after a rename or unlink. */
export function getDescriptorPath(descriptor: number): string {
  return `/proc/self/fd/${descriptor}`;
}

/** The usual soft limits, for systems without /proc/self/limits, such as macOS and older versions of gVisor. */
const DEFAULT_SOFT_LIMITS = { 'open files': 256, 'stack size': 8_388_608 };

/** Returns the soft limit on `resource`, or `Infinity` if it is unlimited. The stack size is in bytes. */
export function readSoftLimit(resource: keyof typeof DEFAULT_SOFT_LIMITS): number {
  const limits = trySystemCall(() => fs.readFileSync('/proc/self/limits', 'latin1'));
  if (limits === undefined) return DEFAULT_SOFT_LIMITS[resource];
  return Number(new RegExp(`^Max ${resource} +(\\d+)`, 'm').exec(limits)?.[1] ?? Infinity);
}
