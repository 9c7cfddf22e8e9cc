import { flushOutput } from '../../io/descriptor-sink.ts';
import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getErrorCode, getErrorDescription } from '../../os/descriptors.ts';
import { formatEscapes } from '../../os/raw-strings.ts';
import type { Context } from '../../core/context.ts';
import { toAbsolutePath, toSystemPath } from '../../core/paths.ts';

/** Checks that the active grants let the script read `path`, and returns its form for system calls. */
export function authorizeRead(cx: Context, path: string, at: Site): string {
  cx.permissions?.checkRead(cx, toAbsolutePath(cx, path, at), at);
  // The file may be the destination of buffered `echo` output.
  flushOutput();
  return toSystemPath(cx, path, at);
}

/** Whether the active grants allow a listing to include `path`. */
export function isPathVisible(cx: Context, path: string): boolean {
  return cx.permissions?.mayRead(toAbsolutePath(cx, path)) ?? true;
}

/** Runs `operation`, and converts a system error into a failure that names `path`. */
export function withPathErrors<T>(cx: Context, path: string, at: Site, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw createPathFailure(cx, path, error, at);
  }
}

/** Rethrows an `error` that is not a system error. */
export function createPathFailure(cx: Context, path: string, error: unknown, at: Site): Failure {
  if (getErrorCode(error) === undefined) throw error;
  if (path.includes('\0')) return createBuiltinFailure(at, 'a path cannot contain a NUL');
  const hint = /^(~|xdg:)/.test(path)
    ? '`~` and `xdg:` expand only in a literal; pass a value to `expand-home`'
    : undefined;
  return createBuiltinFailure(
    at,
    `${formatEscapes(toAbsolutePath(cx, path))}: ${getErrorDescription(error)}`,
    { hint },
  );
}

/** An empty `directory` denotes the working directory. */
export function appendComponent(directory: string, name: string): string {
  return directory === '' || directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}
