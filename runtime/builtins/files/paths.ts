import type { Site } from '../../base/site.ts';
import { fs } from '../../os/descriptors.ts';
import { decodeWithEscapes } from '../../os/raw-strings.ts';
import type { Context } from '../../core/context.ts';
import { toNormalizedPath, getWorkingDirectoryValue, expectNonEmptyPath } from '../../core/paths.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { authorizeRead, withPathErrors } from './access.ts';
import { expectUtf8Path } from './names.ts';
import { getPathModule } from '../../os/path-module.ts';

export function cwd(cx: Context, at: Site): string {
  return getWorkingDirectoryValue(cx, at);
}

export function absolutePath(cx: Context, value: Value, at: Site): string {
  return toNormalizedPath(cx, expectNonEmptyPath(value, at));
}

export function getRelativePath(cx: Context, from: Value, to: Value, at: Site): string {
  const fromPath = expectNonEmptyPath(from, at);
  const toPath = expectNonEmptyPath(to, at);
  // Reading the working directory takes a system call, so both paths share one result.
  const directory = fromPath.startsWith('/') && toPath.startsWith('/') ? '' : getWorkingDirectoryValue(cx);
  // `relative` normalizes its arguments.
  const toAbsolute = (path: string): string => (path.startsWith('/') ? path : `${directory}/${path}`);
  return getPathModule().relative(toAbsolute(fromPath), toAbsolute(toPath)) || '.';
}

export function resolvePath(cx: Context, value: Value, at: Site): string {
  const path = expectString(value, at);
  const systemPath = authorizeRead(cx, path, at);
  const resolved = withPathErrors(cx, path, at, () => fs.realpathSync.native(systemPath, 'buffer'));
  return expectUtf8Path(decodeWithEscapes(resolved), at);
}
