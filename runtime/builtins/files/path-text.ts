/** The builtins that compute on the text of a path, without access to the file system. */
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectListItems, expectString } from '../../values/expect.ts';
import { getKind, type Value } from '../../values/value.ts';
import { getLastComponent, removeLastComponent } from './path-components.ts';
import { escapeGlob } from './wildcard.ts';
import { getPathModule } from '../../os/path-module.ts';

export function joinPathParts(list: Value, at: Site): string {
  const parts = expectListItems(list, at);
  if (parts.length === 0) throw createBuiltinFailure(at, 'expected at least 1 part, got an empty list');
  let path = '';
  let needsSeparator = false;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as Value;
    if (typeof part !== 'string')
      throw createBuiltinFailure(at, `expected String at index ${index}, got ${getKind(part)}`);
    // Skipping it would turn `[$root, 'etc']` or `['releases', $name]` into the path of another file.
    if (part === '') throw createBuiltinFailure(at, `the part at index ${index} is empty`);
    const suffix = index > 0 && part.startsWith('/') ? part.replace(/^\/+/, '') : part;
    path += needsSeparator ? `/${suffix}` : suffix;
    needsSeparator = !part.endsWith('/');
  }
  return path;
}

export function getBasename(path: Value, at: Site): string {
  return getLastComponent(expectString(path, at));
}

export function getDirname(path: Value, at: Site): string {
  return removeLastComponent(expectString(path, at));
}

export function getExtension(path: Value, at: Site): string {
  return getPathModule().extname(expectString(path, at));
}

export function escapeGlobText(text: Value, at: Site): string {
  return escapeGlob(expectString(text, at));
}
