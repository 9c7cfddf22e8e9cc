import type { Stats } from 'node:fs';
import type { Site } from '../../base/site.ts';
import { fs } from '../../os/descriptors.ts';
import { tryStat } from '../../os/file-status.ts';
import { decodeWithEscapes } from '../../os/raw-strings.ts';
import type { Context } from '../../core/context.ts';
import { toAbsolutePath } from '../../core/paths.ts';
import { expectString } from '../../values/expect.ts';
import { compareStrings } from '../../values/strings.ts';
import type { Fields, Value } from '../../values/value.ts';
import { authorizeRead, appendComponent, isPathVisible, withPathErrors } from './access.ts';
import { expectUtf8Path } from './names.ts';
import { getPathModule } from '../../os/path-module.ts';

const ANY_WRITE_BIT = 0o222;

export function listDir(cx: Context, value: Value, at: Site): Fields[] {
  const directory = expectString(value, at);
  const systemPath = authorizeRead(cx, directory, at);
  const entries: Entry[] = [];
  for (const bytes of withPathErrors(cx, directory, at, () => fs.readdirSync(systemPath, 'buffer'))) {
    const name = decodeWithEscapes(bytes);
    const path = appendComponent(directory, name);
    if (!isPathVisible(cx, path)) continue;
    expectUtf8Path(path, at);
    const stats = withPathErrors(cx, path, at, () =>
      fs.lstatSync(appendComponent(systemPath, name), { throwIfNoEntry: false }),
    );
    // It may have been removed since the directory was read.
    if (stats) entries.push(createEntry(name, stats));
  }
  return entries.sort((a, b) => compareStrings(a.name, b.name));
}

export function fileInfo(cx: Context, value: Value, at: Site): Fields {
  const path = expectString(value, at);
  const systemPath = authorizeRead(cx, path, at);
  return withPathErrors(cx, path, at, () => {
    const stats = fs.lstatSync(systemPath);
    const target = stats.isSymbolicLink() ? decodeWithEscapes(fs.readlinkSync(systemPath, 'buffer')) : '';
    return {
      ...createEntry(expectUtf8Path(getEntryName(cx, path, systemPath), at), stats),
      atime: toEpochSeconds(stats.atimeMs),
      btime: toEpochSeconds(stats.birthtimeMs),
      readonly: (stats.mode & ANY_WRITE_BIT) === 0,
      target: expectUtf8Path(target, at),
    };
  });
}

/** Returns the last component of `path`, or for `.` and `..` the name of the directory that they refer to. */
function getEntryName(cx: Context, path: string, systemPath: string): string {
  const { basename } = getPathModule();
  const name = basename(path) === '.' ? basename(toAbsolutePath(cx, path)) : basename(path);
  return (
    (name === '..' ? basename(decodeWithEscapes(fs.realpathSync.native(systemPath, 'buffer'))) : name) || '/'
  );
}

export function fileEmpty(cx: Context, value: Value, at: Site): boolean {
  const path = expectString(value, at);
  const systemPath = authorizeRead(cx, path, at);
  return withPathErrors(cx, path, at, () => {
    const stats = tryStat(systemPath) ?? fs.lstatSync(systemPath);
    return stats.isDirectory()
      ? !fs.readdirSync(systemPath).some((name) => isPathVisible(cx, appendComponent(path, name)))
      : stats.size === 0;
  });
}

type Entry = { name: string; type: string; size: number; mtime: number };

function createEntry(name: string, stats: Stats): Entry {
  return { name, type: getEntryType(stats), size: stats.size, mtime: toEpochSeconds(stats.mtimeMs) };
}

function getEntryType(stats: Stats): string {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'dir';
  return stats.isSymbolicLink() ? 'symlink' : 'other';
}

function toEpochSeconds(milliseconds: number): number {
  return Math.max(Math.floor(milliseconds / 1000), 0);
}
