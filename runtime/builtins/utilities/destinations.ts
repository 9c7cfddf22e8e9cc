import type { Stats } from 'node:fs';
import { getLastComponent } from '../files/path-components.ts';
import { forEachOperand, type Call, type Result } from './call.ts';
import { decline } from './decline.ts';
import { readEntryStats, readTargetStats, resolveOperand } from './files.ts';

/** `destination` is for system calls, and `destinationStats` is its `lstat`. */
type Transfer = (source: string, destination: string, destinationStats: Stats | undefined) => void;

/**
 * Calls `transfer` on each source operand of `cp`, `mv` or `ln`. Unless `followsLink` is set, a last operand
 * that is a link to a directory is the destination itself.
 */
export function forEachSource(call: Call, transfer: Transfer, followsLink = true): Result {
  const { options, operands } = call;
  const sources = options.has('-t') ? operands : operands.slice(0, -1);
  const target = resolveOperand(call, options.get('-t') ?? operands.at(-1) ?? decline());
  const entryStats = readEntryStats(target);
  const isDirectory =
    !options.has('-T') &&
    (followsLink && entryStats ? readTargetStats(target, entryStats) : entryStats)?.isDirectory();
  if (!isDirectory) {
    if (options.has('-t') || sources.length !== 1 || target.endsWith('/')) decline();
    transfer(sources[0]!, target, entryStats);
    return 0;
  }
  const names = new Set(sources.map(getLastComponent));
  if (['', '.', '..', '/'].some((name) => names.has(name))) decline();
  // GNU's programs refuse to overwrite a file that the same call has created, so they must see every operand.
  if (names.size < sources.length) decline();
  if (sources.length > 1 && [...names].some((name) => isInterdependent(`${target}/${name}`))) decline();
  return forEachOperand(
    call,
    (source) => {
      const destination = `${target}/${getLastComponent(source)}`;
      transfer(source, destination, readEntryStats(destination));
    },
    sources.length,
  );
}

/** Whether writing to `destination` can change another destination, or the path to the target directory. */
function isInterdependent(destination: string): boolean {
  return readEntryStats(destination)?.isSymbolicLink() === true;
}
