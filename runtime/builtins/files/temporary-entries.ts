import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getTemporaryDirectory } from '../../core/paths.ts';
import { createPrivateEntry } from '../../os/private-entry.ts';
import { getRandomBytes } from '../../os/random-bytes.ts';
import { appendComponent, withPathErrors } from './access.ts';

export function tempDir(cx: Context, at: Site): string {
  return createTemporaryEntry(cx, at, 'directory');
}

export function tempFile(cx: Context, at: Site): string {
  return createTemporaryEntry(cx, at, 'file');
}

function createTemporaryEntry(cx: Context, at: Site, kind: 'file' | 'directory'): string {
  const random = getRandomBytes(6).toString('hex');
  const path = appendComponent(getTemporaryDirectory(cx), `ral-tmp-${random}`);
  cx.permissions?.checkWrite(cx, path, at);
  withPathErrors(cx, path, at, () => createPrivateEntry(path, kind));
  return path;
}
