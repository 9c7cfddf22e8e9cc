import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { getDescriptorPath } from './procfs.ts';

/**
 * Lists the inherited descriptors above 2, as in `program 3>log`, that Node has marked close-on-exec, which
 * it does for the low numbers. They are interleaved with the descriptors of Node's event loops, which fill
 * every unused number at startup and are either anonymous inodes or pipes with both ends in this process.
 */
export function listInheritedDescriptors(): number[] {
  const targets: string[] = [];
  for (let target; (target = trySystemCall(() => fs.readlinkSync(getDescriptorPath(targets.length))));) {
    targets.push(target);
  }
  const firstEventLoopDescriptor = targets.indexOf('anon_inode:[eventpoll]');
  const lastEventLoopDescriptor = targets.lastIndexOf('anon_inode:[eventfd]');
  const isOwnedByNode = (target: string): boolean =>
    target.startsWith('anon_inode:') ||
    (target.startsWith('pipe:') &&
      targets.indexOf(target) > firstEventLoopDescriptor &&
      targets.indexOf(target) < targets.lastIndexOf(target));
  return targets.flatMap((target, descriptor) =>
    descriptor > 2 && descriptor < lastEventLoopDescriptor && !isOwnedByNode(target) ? descriptor : [],
  );
}
