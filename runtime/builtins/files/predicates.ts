import type { Site } from '../../base/site.ts';
import { fs } from '../../os/descriptors.ts';
import { hasAccess, isExecutableFile, tryLstat, tryStat } from '../../os/file-status.ts';
import type { Context } from '../../core/context.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { authorizeRead } from './access.ts';

export function exists(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => tryLstat(file) !== undefined);
}

export function isLink(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => tryLstat(file)?.isSymbolicLink());
}

export function isFile(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => tryStat(file)?.isFile());
}

export function isDir(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => tryStat(file)?.isDirectory());
}

export function isReadable(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => hasAccess(file, fs.constants.R_OK));
}

export function isWritable(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, (file) => hasAccess(file, fs.constants.W_OK));
}

export function isExecutablePath(cx: Context, path: Value, at: Site): boolean {
  return testPath(cx, path, at, isExecutableFile);
}

/** An empty path names no file, so it satisfies no `predicate`. */
function testPath(
  cx: Context,
  value: Value,
  at: Site,
  predicate: (systemPath: string) => boolean | undefined,
): boolean {
  const path = expectString(value, at);
  return path !== '' && predicate(authorizeRead(cx, path, at)) === true;
}
