/** `rm -r` of a small directory. The whole tree is inspected before its first entry is removed. */
import type { Stats } from 'node:fs';
import { fs } from '../../os/descriptors.ts';
import { getDescriptorPath } from '../../os/procfs.ts';
import { getLastComponent } from '../files/path-components.ts';
import { reserveBytes, type Call } from './call.ts';
import { decline } from './decline.ts';
import { mayBeSameFile, readEntryStats } from './files.ts';
import { checkPrompt, checkRemoval } from './removal.ts';

/** Removing an entry takes about as long as copying this many bytes, so a call removes at most 64. */
const ENTRY_COST = 16_384;

interface RemovalPlan {
  /** In post-order. Below the root, each path leads through the descriptor of its parent directory. */
  readonly entries: { readonly path: string; readonly isDirectory: boolean }[];
  readonly descriptors: number[];
}

/** Removes the directory `path`, whose `lstat` is `stats`. The system's program refuses `/`, `.` and `..`. */
export function removeDirectory(call: Call, path: string, stats: Stats): void {
  if (isProtectedName(path) || mayBeSameFile(stats, readEntryStats('/'))) decline();
  const plan: RemovalPlan = { entries: [], descriptors: [] };
  try {
    // With a trailing slash, the system calls would follow a symbolic link.
    planDirectory(call, plan, path.replace(/(?<!\/)\/+$/, ''), stats);
    for (const entry of plan.entries) (entry.isDirectory ? fs.rmdirSync : fs.unlinkSync)(entry.path);
  } finally {
    for (const descriptor of plan.descriptors) fs.closeSync(descriptor);
  }
}

export function isProtectedName(path: string): boolean {
  return ['/', '.', '..'].includes(getLastComponent(path));
}

/** It holds the directory open, so that a link that replaces it cannot lead the removal out of the tree. */
function planDirectory(call: Call, plan: RemovalPlan, path: string, stats: Stats): void {
  const { O_DIRECTORY, O_NOFOLLOW, O_RDONLY } = fs.constants;
  checkPrompt(call, path);
  // A directory's size grows with its entry count, so a large one is not even listed.
  if (stats.size > ENTRY_COST) decline();
  const descriptor = fs.openSync(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  plan.descriptors.push(descriptor);
  const directory = getDescriptorPath(descriptor);
  const names = fs.readdirSync(directory);
  reserveBytes(call, names.length * ENTRY_COST);
  for (const name of names) {
    const entryPath = `${directory}/${name}`;
    const entryStats = readEntryStats(entryPath) ?? decline();
    if (entryStats.isDirectory()) {
      if (entryStats.dev !== stats.dev) decline();
      planDirectory(call, plan, entryPath, entryStats);
    } else {
      checkRemoval(call, entryPath, entryStats);
      plan.entries.push({ path: entryPath, isDirectory: false });
    }
  }
  plan.entries.push({ path, isDirectory: true });
}
