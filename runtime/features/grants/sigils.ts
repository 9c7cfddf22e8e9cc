import { fs } from '../../os/descriptors.ts';
import { tryStat } from '../../os/file-status.ts';
import { trySystemCall } from '../../os/errors.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import type { OptionReader } from '../options.ts';
import { getTemporaryDirectory, getWorkingDirectory } from '../../core/paths.ts';
import { expandTilde, expandXdg } from '../../core/path-expansion.ts';
import { resolveLinks } from './links.ts';
import { isWithin, createRegion, type Region } from './regions.ts';
import { getPathModule } from '../../os/path-module.ts';

const GROUP_AND_OTHER_BITS = 0o077;
const WINDOWS_ROOT = /^([a-z]:[\\/]|\\\\)/i;

/** Whether a key of an `exec` map is a path, and not the name of a command. */
export function isPathLike(text: string): boolean {
  return /^(~|(xdg|cwd|tempdir|gitdir):)|\//.test(text) || WINDOWS_ROOT.test(text);
}

/** Expands and resolves the grant path `text` in the current context. Returns no region for a Windows path. */
export function resolveGrantPath(cx: Context, text: string, option: OptionReader): Region[] {
  if (WINDOWS_ROOT.test(text)) return [];
  if (text.includes('\0')) throw option.createFailure('a path cannot contain a NUL');
  const path = expandSigil(cx, text, option);
  if (!path.startsWith('/')) {
    throw option.createFailure(
      `relative path '${text}' is not allowed`,
      `write an absolute path, or 'cwd:${text}' for one beneath the working directory`,
    );
  }
  return [createRegion(path)];
}

function expandSigil(cx: Context, text: string, option: OptionReader): string {
  if (/^~(\/|$)/.test(text)) return requireHomeDirectory(cx, text, option) + text.slice(1);
  const [, sigil, rest = ''] = /^(\w+):(.*)/s.exec(text) ?? [];
  switch (sigil) {
    case 'cwd':
      return `${getWorkingDirectory(cx)}/${rest}`;
    case 'tempdir':
      return `${getTemporaryDirectory(cx)}/${rest}`;
    case 'gitdir':
      return `${findGitDirectory(resolveLinks(getWorkingDirectory(cx)))}/${rest}`;
    case 'xdg':
      return rest.replace(/^[^/]*/, (name) =>
        name === 'runtime' ? getRuntimeDirectory(cx, option) : getXdgDirectory(cx, name, option),
      );
    default:
      return expandTilde(cx, text);
  }
}

function requireHomeDirectory(cx: Context, text: string, option: OptionReader): string {
  const home = getVariable(cx, 'HOME');
  if (!home?.startsWith('/'))
    throw option.createFailure(`'${text}' needs HOME to be set to an absolute path`);
  return home;
}

/** The result must be under the home directory, so that an XDG variable cannot widen a grant to the whole system. */
function getXdgDirectory(cx: Context, name: string, option: OptionReader): string {
  const sigil = `xdg:${name}`;
  const home = requireHomeDirectory(cx, sigil, option);
  const directory = expandXdg(cx, sigil);
  if (directory === sigil) {
    throw option.createFailure(
      `unknown XDG name '${sigil}'`,
      'the names are config, data, cache, state, bin, runtime',
    );
  }
  if (!isWithin(resolveLinks(directory), resolveLinks(home))) {
    throw option.createFailure(
      `'${sigil}' is ${directory}, which is outside the home directory ${home}`,
      'unset the XDG variable, or write the absolute path',
    );
  }
  return directory;
}

/** Must belong to one user, so that `XDG_RUNTIME_DIR` cannot widen a grant to `/` or `/etc`. */
function getRuntimeDirectory(cx: Context, option: OptionReader): string {
  const directory = getVariable(cx, 'XDG_RUNTIME_DIR');
  if (!directory?.startsWith('/')) {
    throw option.createFailure("'xdg:runtime' needs XDG_RUNTIME_DIR to be set to an absolute path");
  }
  const realPath = resolveLinks(directory);
  const status = tryStat(realPath);
  const isPrivate = status && status.uid === process.getuid?.() && (status.mode & GROUP_AND_OTHER_BITS) === 0;
  const parents = ['/run/user', '/tmp', getVariable(cx, 'HOME')].filter((parent) => parent?.startsWith('/'));
  const isBeneathParent = parents.some((parent) => realPath.startsWith(`${resolveLinks(parent!)}/`));
  if (isPrivate || isBeneathParent) return directory;
  throw option.createFailure(
    `'xdg:runtime' is ${directory}, which is not a private directory of this user`,
    'give it mode 0700, or write the absolute path',
  );
}

/** In a linked worktree or a submodule, `.git` is a file that names the real directory. */
function findGitDirectory(start: string): string {
  const { dirname, join, resolve } = getPathModule();
  for (let directory = start; ; directory = dirname(directory)) {
    const marker = join(directory, '.git');
    if (fs.existsSync(marker)) {
      const pointer = trySystemCall(() => /^gitdir: (.+)/.exec(fs.readFileSync(marker, 'utf8'))?.[1]);
      return pointer === undefined ? marker : resolve(directory, pointer);
    }
    if (directory === dirname(directory)) return start;
  }
}
