import { createBuiltinFailure, Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { fs } from '../os/descriptors.ts';
import { readDirectoryLink } from '../os/directory-handle.ts';
import { getFileIdentity } from '../os/file-identity.ts';
import { REPLACEMENT_CHARACTER } from '../os/raw-strings.ts';
import { trySystemCall } from '../os/errors.ts';
import { expectString } from '../values/expect.ts';
import type { Value } from '../values/value.ts';
import type { Context, Directory } from './context.ts';
import { retainDirectory } from './directory-references.ts';
import { getVariable } from './environment.ts';
import { getProcessDirectory } from './shell.ts';
import { getPathModule } from '../os/path-module.ts';

/**
 * Returns the absolute path of the working directory: the logical path while that resolves to it, otherwise
 * the physical path.
 */
export function getWorkingDirectory(cx: Context): string {
  const directory = retainDirectory(cx);
  const handle = directory.handles[0];
  const isLogicalPathValid = handle && getFileIdentity(directory.path) === handle.identity;
  return isLogicalPathValid ? directory.path : getPhysicalPath(cx, directory);
}

/** Like `getWorkingDirectory`, for use as a ral value. Fails if Node has replaced bytes of the path. */
export function getWorkingDirectoryValue(cx: Context, at?: Site): string {
  const path = getWorkingDirectory(cx);
  if (!path.includes(REPLACEMENT_CHARACTER) || resolvesToWorkingDirectory(cx, path)) return path;
  throw new Failure(`the path of the working directory ${path} is not valid UTF-8`, at);
}

export function resolvesToWorkingDirectory(cx: Context, path: string | Buffer): boolean {
  const identity = getFileIdentity(path);
  return identity !== undefined && identity === getFileIdentity(getSystemDirectory(cx) ?? '.');
}

/** A host may call `process.chdir` during a call, which then finds its initial directory by path. */
function isProcessDirectory({ run }: Context, { path, handles }: Directory): boolean {
  return handles.length === 0 && (run.options.ownsProcess || path === getProcessDirectory());
}

function getPhysicalPath(cx: Context, directory: Directory): string {
  if (!isProcessDirectory(cx, directory)) return directory.handles[0]?.getPhysicalPath() || directory.path;
  const path =
    trySystemCall(() => fs.realpathSync.native('.')) ??
    trySystemCall(() => readDirectoryLink('/proc/self/cwd'));
  return path ?? (directory.path || '/');
}

/** Returns the working directory for system calls, or undefined if it is the process's own. */
export function getSystemDirectory(cx: Context, at?: Site): string | undefined {
  return getDirectorySystemPath(cx, retainDirectory(cx), at);
}

function getDirectorySystemPath(cx: Context, directory: Directory, at: Site | undefined): string | undefined {
  if (isProcessDirectory(cx, directory)) return undefined;
  const path = directory.handles[0] ? directory.handles[0].getSystemPath() : directory.path;
  if (!path) throw new Failure(`the working directory ${directory.path} was moved or removed`, at);
  return path;
}

/** Makes `path` absolute, and resolves `.` and `..` lexically. */
export function toNormalizedPath(cx: Context, path: string): string {
  const directory = path.startsWith('/') ? '/' : getWorkingDirectoryValue(cx);
  return getPathModule().resolve(directory, path);
}

function rejectEmptyPath(path: string, at: Site | undefined): void {
  if (path !== '') return;
  throw at ? createBuiltinFailure(at, 'the path is empty') : new Failure('the path is empty', undefined);
}

/**
 * Returns `path` for system calls. The result may be relative, and must not reach a message, a grant or a
 * child.
 */
export function toSystemPath(cx: Context, path: string, at?: Site): string {
  rejectEmptyPath(path, at);
  if (path.startsWith('/')) return path;
  // A grant resolves the symbolic links of the absolute path, so that path has to reach the same file.
  if (cx.permissions && !resolvesToWorkingDirectory(cx, getWorkingDirectory(cx))) {
    const reason = `the working directory is not accessible as ${getWorkingDirectory(cx)}`;
    throw new Failure(`cannot check ${path} against the active grant: ${reason}`, at);
  }
  return joinSystemPath(getSystemDirectory(cx, at), path);
}

/**
 * Like `toSystemPath`, for a path that is still needed after a `cd` may have closed the directory's
 * descriptor.
 */
export function bindSystemPath(cx: Context, path: string, at: Site): () => string {
  const systemPath = toSystemPath(cx, path, at);
  if (path.startsWith('/')) return () => systemPath;
  const directory = retainDirectory(cx);
  return () => joinSystemPath(getDirectorySystemPath(cx, directory, at), path);
}

function joinSystemPath(directory: string | undefined, path: string): string {
  return directory === undefined ? path : `${directory}/${path}`;
}

/**
 * Returns the absolute `path` for messages, grants and audits. It keeps a `..` that only the kernel can
 * resolve.
 */
export function toAbsolutePath(cx: Context, path: string, at?: Site): string {
  rejectEmptyPath(path, at);
  const components = path.split('/').filter((component) => component !== '' && component !== '.');
  const suffix = components.length > 0 && /\/\.?$/.test(path) ? '/' : '';
  let directory = '/';
  if (!path.startsWith('/')) {
    directory = components[0] === '..' ? getPhysicalPath(cx, retainDirectory(cx)) : getWorkingDirectory(cx);
  }
  for (; components[0] === '..'; components.shift()) {
    directory = directory.slice(0, directory.lastIndexOf('/')) || '/';
  }
  if (components.length === 0) return directory;
  return `${directory === '/' ? '' : directory}/${components.join('/')}${suffix}`;
}

export function getTemporaryDirectory(cx: Context): string {
  return toAbsolutePath(cx, getVariable(cx, 'TMPDIR') || '/tmp').replace(/(?<=.)\/$/, '');
}

export function expectNonEmptyPath(value: Value, at: Site): string {
  const path = expectString(value, at);
  if (path === '') throw createBuiltinFailure(at, 'the path is empty');
  return path;
}
