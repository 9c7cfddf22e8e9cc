import { tryStat } from '../../os/file-status.ts';
import { listToArray, isList } from '../../values/list.ts';
import { getKind } from '../../values/value.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import { decodeBool, type OptionReader } from '../options.ts';
import {
  intersectPermissions,
  getProgramIdentity,
  type CommandRules,
  type DirectoryRule,
  type ExecPermission,
} from './commands.ts';
import type { FileRules } from './files.ts';
import type { Policy } from './policy.ts';
import { createRegion, RegionSet, type Region } from './regions.ts';
import { resolveGrantPath, isPathLike } from './sigils.ts';

const SYSTEM_DIRECTORIES = ['/usr/bin', '/bin', '/usr/sbin', '/sbin', '/usr/local/bin', '/usr/local/sbin'];

/** Validates and decodes `capabilities`. Paths are resolved now, so later changes to `cx` do not affect them. */
export function decodePolicy(cx: Context, capabilities: OptionReader): Policy {
  const fields = capabilities.entries(['exec', 'fs', 'net', 'detach', 'audit', 'editor', 'shell']);
  const [exec, files, shell] = [fields.get('exec'), fields.get('fs'), fields.get('shell')];
  // `detach` and `editor` apply only to hosts other than ralc, so they are validated and ignored.
  decodeFlag(fields.get('detach'));
  fields.get('editor')?.entries(['read', 'write', 'tui']).forEach(decodeFlag);
  return {
    commands: exec ? [decodeCommands(cx, exec)] : [],
    files: files && decodeFiles(cx, files),
    network: decodeFlag(fields.get('net')) ?? true,
    changeDirectory: !shell || (decodeFlag(shell.entries(['chdir']).get('chdir')) ?? false),
    audited: decodeFlag(fields.get('audit')) ?? false,
  };
}

function decodeFlag(option: OptionReader | undefined): boolean | undefined {
  return option && decodeBool(option);
}

function decodeStrings(option: OptionReader, expected: string): string[] {
  if (!isList(option.value)) throw option.createMismatchFailure(expected);
  return listToArray(option.value).map((item) => {
    if (typeof item !== 'string') throw option.createFailure(`entries must be strings, got ${getKind(item)}`);
    return item;
  });
}

function decodeFiles(cx: Context, option: OptionReader): FileRules {
  const lists = option.entries(['read', 'write', 'deny']);
  const decodeRegions = (key: string): Region[] => {
    const list = lists.get(key);
    return list
      ? decodeStrings(list, 'a List of paths').flatMap((text) => resolveGrantPath(cx, text, list))
      : [];
  };
  return {
    read: new RegionSet(decodeRegions('read')),
    write: new RegionSet(decodeRegions('write')),
    deny: decodeRegions('deny'),
  };
}

function decodeCommands(cx: Context, option: OptionReader): CommandRules {
  if (isList(option.value) && option.value.length > 0) {
    throw option.createMismatchFailure(
      'a Map',
      'give each command a policy, as in [git: allow, npm: [ci, test]]',
    );
  }
  const rulesByName = new Map<string, ExecPermission>();
  const directories: Record<DirectoryRule['permission'], DirectoryRule[]> = { allow: [], deny: [] };
  for (const [key, entry] of option.entries()) {
    const permission = decodePermission(entry);
    const regions = resolveDirectoryKey(cx, key, entry);
    if (regions) {
      if (typeof permission !== 'string')
        throw entry.createFailure("a directory takes only 'allow' or 'deny'");
      directories[permission].push(...regions.map((region) => ({ ...region, permission })));
    } else {
      for (const name of isPathLike(key) ? resolveProgramKey(cx, key, entry) : [key]) {
        rulesByName.set(name, intersectPermissions(rulesByName.get(name) ?? 'allow', permission));
      }
    }
  }
  // Deny rules come last, so they take precedence for the same directory.
  return { rulesByName, directories: new RegionSet([...directories.allow, ...directories.deny]) };
}

function decodePermission(option: OptionReader): ExecPermission {
  const expected = "'allow', 'deny' or a List of subcommands";
  const { value } = option;
  if (value === 'allow' || value === 'deny') return value;
  if (typeof value === 'string') throw option.createFailure(`expected ${expected}, got '${value}'`);
  const subcommands = decodeStrings(option, expected);
  if (subcommands.length === 0) {
    throw option.createFailure(
      'empty subcommand list',
      "write 'allow' for any arguments, or 'deny' for no call",
    );
  }
  return subcommands;
}

/** Returns the directories that `key` denotes, or undefined if it denotes a single command. */
function resolveDirectoryKey(cx: Context, key: string, option: OptionReader): Region[] | undefined {
  if (key === 'system:') return SYSTEM_DIRECTORIES.map(createRegion);
  if (key === 'path:') {
    const absolute = (getVariable(cx, 'PATH') ?? '').split(':').filter((entry) => entry.startsWith('/'));
    if (absolute.length === 0) throw option.createFailure('PATH contains no absolute directory');
    return absolute.map(createRegion);
  }
  if (/^(system|path):\/$/.test(key))
    throw option.createFailure(`write '${key.slice(0, -1)}', with no slash`);
  return key.endsWith('/') ? resolveGrantPath(cx, key, option) : undefined;
}

function resolveProgramKey(cx: Context, key: string, option: OptionReader): string[] {
  return resolveGrantPath(cx, key, option).map(({ path }) => {
    if (tryStat(path)?.isDirectory()) {
      throw option.createFailure(`${path} is a directory`, `write '${key}/' for every program beneath it`);
    }
    return getProgramIdentity(path);
  });
}
