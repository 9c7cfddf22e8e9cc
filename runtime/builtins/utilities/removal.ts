import type { Stats } from 'node:fs';
import { fs } from '../../os/descriptors.ts';
import { hasAccess } from '../../os/file-status.ts';
import { reserveBytes, type Call } from './call.ts';
import { decline } from './decline.ts';

/** Freeing a byte takes at most this fraction of the time that copying it does. */
const RELATIVE_COST = 0.0625;

/** Declines unless the entry `path`, whose `lstat` is `stats`, can be unlinked quickly and without a prompt. */
export function checkRemoval(call: Call, path: string, stats: Stats): void {
  if (stats.isDirectory()) decline();
  if (!stats.isSymbolicLink()) checkPrompt(call, path);
  reserveBytes(call, stats.size * RELATIVE_COST);
}

/** Declines if the system's program might ask before it removes the write-protected `path`. */
export function checkPrompt(call: Call, path: string): void {
  if (!call.options.has('-f') && !hasAccess(path, fs.constants.W_OK)) decline();
}
