import { isCommandPath } from '../base/command-path.ts';
import { Failure } from '../base/failure.ts';
import { fs } from '../os/descriptors.ts';
import { hasAccess } from '../os/file-status.ts';
import { encodeWithEscapes, formatEscapes, hasEscapes } from '../os/raw-strings.ts';
import type { Context } from '../core/context.ts';
import { DEFAULT_PATH, getRawVariable } from '../core/environment.ts';
import { toAbsolutePath, toSystemPath } from '../core/paths.ts';
import { expandTilde } from '../core/path-expansion.ts';

/** The result of resolving a command name. If `file` is undefined, the command cannot be run. */
export interface Resolution {
  /** Absolute. A name that is a path is not checked here: the spawn reports a missing file. */
  readonly file: string | undefined;
  /** The same file from the working directory, if the name or the PATH entry is relative. */
  readonly relativePath?: string | undefined;
  /** The first file of that name on the search path that is not executable. */
  readonly nonExecutablePath?: string | undefined;
}

/** Resolves `name` without caching, so that a program that the script has just installed is found. */
export function resolveCommand(cx: Context, name: string): Resolution {
  if (isCommandPath(name)) return resolvePath(cx, expandTilde(cx, name));
  let nonExecutablePath: string | undefined;
  for (const { directory, isUtf8 } of parseSearchPath(getRawVariable(cx, 'PATH') ?? DEFAULT_PATH)) {
    const path = `${directory}/${name}`;
    const systemPath = toSystemPath(cx, path);
    if (!isUtf8 && fs.existsSync(encodeWithEscapes(systemPath))) {
      throw new Failure(`${name}: its path ${formatEscapes(path)} is not valid UTF-8`, undefined);
    }
    // Only a directory exists with a trailing slash, and that test is much faster than `statSync`.
    if (!fs.existsSync(systemPath) || fs.existsSync(`${systemPath}/`)) continue;
    if (hasAccess(systemPath, fs.constants.X_OK))
      return path.startsWith('/') ? { file: path } : resolvePath(cx, path);
    nonExecutablePath ??= toAbsolutePath(cx, path);
  }
  return { file: undefined, nonExecutablePath };
}

function resolvePath(cx: Context, path: string): Resolution {
  const file = toAbsolutePath(cx, path);
  if (path.startsWith('/')) return { file };
  // An interpreter receives the path as an argument, and must not parse it as an option.
  return { file, relativePath: /^\.\.?\//.test(path) ? path : `./${path}` };
}

interface SearchEntry {
  readonly directory: string;
  readonly isUtf8: boolean;
}

/** Caches the entries of the most recent PATH value only. */
const entriesBySearchPath = /* @__PURE__ */ new Map<string, readonly SearchEntry[]>();

function parseSearchPath(path: string): readonly SearchEntry[] {
  let entries = entriesBySearchPath.get(path);
  if (!entries) {
    const directories = [...new Set(path.split(':'))];
    entries = directories.map((entry) => ({ directory: entry || '.', isUtf8: !hasEscapes(entry) }));
    entriesBySearchPath.clear();
    entriesBySearchPath.set(path, entries);
  }
  return entries;
}
