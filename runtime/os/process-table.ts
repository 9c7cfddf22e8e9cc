import { processState } from '../base/process-state.ts';
import { fs } from './descriptors.ts';
import { getMonotonicTime } from './timers.ts';
import { trySystemCall } from './errors.ts';

/** A running process, as listed in Linux's /proc. On other systems the table is empty. */
export interface ProcessEntry {
  readonly pid: number;
  readonly parentPid: number;
  readonly processGroupId: number;
  readonly sessionId: number;
  /** The foreground process group of its terminal, or -1. */
  readonly foregroundGroupId: number;
  /** Distinguishes the process from a later one with the same `pid`. */
  readonly pidAndStartTime: string;
  /** The executable's base name, truncated by the kernel. */
  readonly name: string;
  /** Bit N - 1 is set if it ignores signal N. */
  readonly ignoredSignals: number;
}

export function readProcessEntry(pid: number): ProcessEntry | undefined {
  const stat = trySystemCall(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (stat === undefined) return undefined;
  // Indexed from 1, as in proc(5). The name, field 2, may contain spaces and parentheses.
  const fields = ['', '', '', ...stat.slice(stat.lastIndexOf(')') + 2).split(' ')];
  if (fields[3] === 'Z') return undefined;
  return {
    pid,
    parentPid: Number(fields[4]),
    processGroupId: Number(fields[5]),
    sessionId: Number(fields[6]),
    foregroundGroupId: Number(fields[8]),
    pidAndStartTime: `${pid}@${fields[22]}`,
    name: stat.slice(stat.indexOf('(') + 1, stat.lastIndexOf(')')),
    ignoredSignals: Number(fields[33]),
  };
}

const outputTargetCache = /* @__PURE__ */ new WeakMap<ProcessEntry, string[]>();

/** The targets of the standard output and error of `entry`, such as `pipe:[123]`. */
export function readOutputTargets(entry: ProcessEntry): string[] {
  const targets =
    outputTargetCache.get(entry) ??
    [1, 2].flatMap((descriptor) => readDescriptorTarget(entry.pid, descriptor) ?? []);
  outputTargetCache.set(entry, targets);
  return targets;
}

export function readDescriptorTarget(pid: number, descriptor: number): string | undefined {
  return trySystemCall(() => fs.readlinkSync(`/proc/${pid}/fd/${descriptor}`));
}

declare module '../base/process-state.ts' {
  interface ProcessState {
    /** The cached table, and the monotonic time at which it was read. */
    processTable?: { readonly entries: readonly ProcessEntry[]; readonly readTime: number } | undefined;
  }
}

const CACHE_TTL_MS = 3;

/** Invalidates the cache, so that the next `readProcessTable` reads /proc again. */
export function invalidateProcessTable(): void {
  processState.processTable = undefined;
}

/**
 * Lists the running processes. The result is cached briefly, since hundreds of workers may be cancelled at
 * once.
 */
export function readProcessTable(): readonly ProcessEntry[] {
  const cache = processState.processTable;
  if (cache && getMonotonicTime() - cache.readTime <= CACHE_TTL_MS) return cache.entries;
  // The /proc of another PID namespace lists ids that identify other processes in this one.
  const isOwnNamespace = trySystemCall(() => fs.readlinkSync('/proc/self')) === String(process.pid);
  const names = isOwnNamespace ? fs.readdirSync('/proc') : [];
  const entries = names.flatMap((name) => (Number(name) && readProcessEntry(Number(name))) || []);
  processState.processTable = { entries, readTime: getMonotonicTime() };
  return entries;
}
