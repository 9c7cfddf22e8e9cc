import { createBuiltinFailure, Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription } from '../os/descriptors.ts';
import { DirectoryHandle } from '../os/directory-handle.ts';
import { expectString } from '../values/expect.ts';
import type { Value } from '../values/value.ts';
import type { Context, Directory, Shell } from './context.ts';
import { retainDirectory, retainHandles } from './directory-references.ts';
import { resolvesToWorkingDirectory, toAbsolutePath, toSystemPath, getWorkingDirectory } from './paths.ts';
import { getPathModule } from '../os/path-module.ts';

const CD_DASH_HINT =
  'ral has no `cd -`; `within [dir: …] { … }` restores the previous directory when its block ends';

/**
 * The number of nested scopes per task that keep a descriptor open. Outer scopes keep only their physical
 * path.
 */
const MAX_RETAINED_HANDLES = 8;

export function cd(cx: Context, target: Value, at: Site): Value {
  const targetPath = expectString(target, at);
  cx.permissions?.checkChangeDirectory(at);
  if (targetPath === '') throw createBuiltinFailure(at, 'the path is empty');
  const previous = cx.shell.directory.path || getWorkingDirectory(cx);
  const path = getPathModule().normalize(targetPath);
  const error = /^\.\.(\/|$)/.test(path) ? changeToAncestor(cx, path) : changeDirectory(cx, path);
  if (error) throw new Failure(error, at, { hint: targetPath === '-' ? CD_DASH_HINT : undefined });
  cx.shell.previousDirectory = previous;
  return null;
}

/**
 * Applies the leading `..` of `path` to the logical path, unless that no longer resolves to the working
 * directory.
 */
function changeToAncestor(cx: Context, path: string): string | undefined {
  const { resolve } = getPathModule();
  const logicalPath = retainDirectory(cx).path;
  if (logicalPath === '') return changeDirectory(cx, path);
  const error = changeDirectory(cx, resolve(logicalPath, path));
  return error && !resolvesToWorkingDirectory(cx, logicalPath) ? changeDirectory(cx, path) : error;
}

/** Makes `path` the directory of `cx.shell`. Returns the error text if it cannot be entered. */
export function changeDirectory(cx: Context, path: string): string | undefined {
  const directory = openDirectory(cx, path, cx.shell);
  if (typeof directory === 'string') return directory;
  cx.shell.directory = directory;
  return undefined;
}

/** Opens `path` as the directory of `shell`, or of a `within` if there is none. Returns the error text on failure. */
export function openDirectory(cx: Context, path: string, shell?: Shell): Directory | string {
  if (path === '') return 'the path is empty';
  if (path.includes('\0')) return 'a path cannot contain a NUL';
  const { resolve } = getPathModule();
  const current = retainDirectory(cx);
  const systemPath = toSystemPath(cx, path);
  let handle: DirectoryHandle;
  try {
    handle = new DirectoryHandle(systemPath);
  } catch (error) {
    return `${toAbsolutePath(cx, path)}: ${getErrorDescription(error)}`;
  }
  const hasLogicalPath = !path.split('/').includes('..') && (current.path !== '' || path.startsWith('/'));
  // A shell never returns to a directory that it entered itself, but an enclosing scope does.
  const start = shell && current.shell === shell ? 1 : 0;
  const handles = [handle, ...current.handles.slice(start, start + MAX_RETAINED_HANDLES - 1)];
  retainHandles(cx, handles);
  return { path: hasLogicalPath ? resolve(current.path, path) : handle.getPhysicalPath(), handles, shell };
}
