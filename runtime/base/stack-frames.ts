/** Converts the call sites of a failure to a bounded list of frames, with names and positions. */
import type { CallStack } from './failure.ts';
import { containsSpan, getPosition, type Site } from './site.ts';

export interface StackFrame {
  /** The innermost named function that contains the position. */
  readonly functionName: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The number of frames that are omitted between this one and the next. */
  readonly omittedCount: number;
}

/** Recursion is folded by listing each site at most this many times. */
const MAX_OCCURRENCES = 3;
const MAX_INNER_FRAMES = 30;
const MAX_OUTER_FRAMES = 10;

/** Returns the frames of a failure at `origin`, innermost first. */
export function listFrames(origin: Site | undefined, callStack: CallStack | undefined): StackFrame[] {
  const sites = removeRedundantSites(origin, callStack?.listSites() ?? []);
  const occurrenceCounts = new Map<Site, number>();
  const indexes = [...sites.keys()].filter((index) => {
    const count = (occurrenceCounts.get(sites[index]!) ?? 0) + 1;
    occurrenceCounts.set(sites[index]!, count);
    return count <= MAX_OCCURRENCES;
  });
  indexes.splice(MAX_INNER_FRAMES, indexes.length - MAX_INNER_FRAMES - MAX_OUTER_FRAMES);
  return indexes.map((index, rank) => {
    const site = sites[index]!;
    return {
      functionName: findFunctionName(site),
      file: site.file.path,
      ...getPosition(site.file, site.start),
      omittedCount: (indexes[rank + 1] ?? sites.length) - index - 1,
    };
  });
}

/**
 * Returns `origin` and `calls`, without a first call that is itself the origin, and without a builtin's call
 * if the frame before it is in a block that is written in that call.
 */
function removeRedundantSites(origin: Site | undefined, calls: readonly Site[]): Site[] {
  const sites = [origin, ...calls].filter((site): site is Site => Boolean(site?.file.text));
  return sites.filter((site, index) => {
    const inner = sites[index - 1];
    if (!inner || !containsSpan(site, inner)) return true;
    return containsSpan(inner, site) ? index > 1 || inner !== origin : site.command === undefined;
  });
}

function findFunctionName(site: Site): string | undefined {
  return site.file.functions?.findLast(([, start, end]) => start <= site.start && site.end <= end)?.[0];
}

/** Returns one line for each of `frames`, in the format of a JavaScript stack trace. Each starts with a newline. */
export function formatFrames(frames: readonly StackFrame[]): string {
  return frames
    .map(({ functionName, file, line, column, omittedCount }) => {
      const position = `${file}:${line}:${column}`;
      const omission = `\n    ... ${omittedCount} more ${omittedCount === 1 ? 'call' : 'calls'}`;
      return `\n    at ${functionName ? `${functionName} (${position})` : position}${omittedCount > 0 ? omission : ''}`;
    })
    .join('');
}
