import { getErrorCode, fs } from '../../os/descriptors.ts';
import { trySystemCall } from '../../os/errors.ts';
import { MAX_SYMLINK_COUNT } from '../../os/file-status.ts';
import { getPathModule } from '../../os/path-module.ts';

/** In a redirect these paths denote the script's streams, not the targets of the process's descriptors. */
const STREAM_NAME = /^\/dev\/std(in|out|err)$/;
/** This sentinel is in no region, so an unresolvable path is never allowed. */
const UNRESOLVABLE_PATH = '';

/** Resolves the symbolic links in the absolute `path` as the kernel would. The path need not exist. */
export function resolveLinks(path: string): string {
  if (STREAM_NAME.test(path)) return path;
  const { basename, dirname } = getPathModule();
  const remaining: string[] = [];
  for (let ancestor = path; ancestor !== dirname(ancestor); ancestor = dirname(ancestor)) {
    const realPath = fs.existsSync(ancestor) && trySystemCall(() => fs.realpathSync.native(ancestor));
    if (realPath) return resolveComponents(realPath, remaining);
    remaining.push(basename(ancestor));
  }
  return resolveComponents('/', remaining);
}

/**
 * Resolves the components popped from `remaining`, relative to `start`. Follows a dangling link, because writing
 * through it creates its target.
 */
function resolveComponents(start: string, remaining: string[]): string {
  const { join } = getPathModule();
  let realPath = start;
  for (let linkCount = 0; remaining.length > 0;) {
    const next = join(realPath, remaining.pop()!);
    let target: string | undefined;
    try {
      if (fs.lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink()) target = fs.readlinkSync(next);
    } catch (error) {
      // Through links, the kernel can reach a file whose real path is too long for `lstat`.
      if (getErrorCode(error) === 'ENAMETOOLONG') return UNRESOLVABLE_PATH;
    }
    if (target === undefined || ++linkCount > MAX_SYMLINK_COUNT) {
      realPath = next;
    } else {
      remaining.push(...target.split('/').reverse());
      if (target.startsWith('/')) realPath = '/';
    }
  }
  return realPath;
}
