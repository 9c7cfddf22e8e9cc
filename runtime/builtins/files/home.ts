import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import { expandTilde, expandXdg } from '../../core/path-expansion.ts';
import { expectNonEmptyPath } from '../../core/paths.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { escapeGlob } from './wildcard.ts';

/** A first component such as `~$report.docx` or `~*` is not a user name, and is not expanded. */
const HOME_PREFIX = /^(~[\p{L}\p{N}_.@-]*|xdg:[a-z]+)(?=\/|$)/u;

export function expandHome(cx: Context, path: Value, at: Site): string {
  const text = expectNonEmptyPath(path, at);
  const prefix = HOME_PREFIX.exec(text)?.[0];
  return prefix === undefined ? text : expandPrefix(cx, prefix, at) + text.slice(prefix.length);
}

/** `expandHome` for a `glob` pattern, in which the name of the directory must match only itself. */
export function expandHomeInPattern(cx: Context, pattern: Value, at: Site): string {
  return expectString(pattern, at).replace(HOME_PREFIX, (prefix) => escapeGlob(expandPrefix(cx, prefix, at)));
}

function expandPrefix(cx: Context, prefix: string, at: Site): string {
  if (prefix.startsWith('~')) return expandTilde(cx, prefix);
  if (prefix !== 'xdg:runtime') return expandXdg(cx, prefix);
  const directory = getVariable(cx, 'XDG_RUNTIME_DIR');
  if (directory?.startsWith('/')) return directory;
  throw createBuiltinFailure(at, `'${prefix}' needs XDG_RUNTIME_DIR to be set to an absolute path`);
}
