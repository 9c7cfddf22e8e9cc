/** Decides whether a bare name is the system's own program, which an in-process utility may replace. */
import { Failure } from '../base/failure.ts';
import { isGnuCoreutilsProgram } from '../os/gnu-coreutils.ts';
import { getMonotonicTime } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { getRawVariable, type Environment } from '../core/environment.ts';
import type { Run } from '../core/run.ts';
import { resolveCommand } from './resolve-command.ts';

/** Each of these changes what GNU coreutils does. */
const DISABLING_VARIABLES = ['POSIXLY_CORRECT', '_POSIX2_VERSION', 'LD_PRELOAD'];
const SYSTEM_PROGRAM = /^(?:\/usr)?\/bin\/+[^/]+$/;
const RELATIVE_ENTRY = /(?:^|:)(?!\/)/;

/** The longest time for which a program that an unrelated process installs can go unnoticed. */
const CACHE_LIFETIME_MS = 100;

/** A search of PATH costs more than most utilities, so it is reused until the script may have changed its result. */
interface LookupCache {
  readonly environment: Environment | undefined;
  readonly expiryTime: number;
  readonly filesByName: Map<string, string>;
}

const cachesByRun = /* @__PURE__ */ new WeakMap<Run, LookupCache>();

/** Returns the path of the program `name` if it is GNU's, is in a system directory and may run in process. */
export function findSystemProgram(cx: Context, name: string): string | undefined {
  const { filesByName } = getLookupCache(cx);
  const cached = filesByName.get(name);
  if (cached !== undefined && cx.run.children.size === 0) return cached;
  if (!areUtilitiesEnabled(cx)) return undefined;
  const { file } = resolveCommand(cx, name);
  if (file === undefined || !SYSTEM_PROGRAM.test(file) || !isGnuCoreutilsProgram(file)) return undefined;
  if (!RELATIVE_ENTRY.test(getRawVariable(cx, 'PATH') ?? '')) filesByName.set(name, file);
  return file;
}

/** To be called for anything that may put an executable file on PATH, such as a child that has exited. */
export function invalidateSystemPrograms(run: Run): void {
  cachesByRun.delete(run);
}

function getLookupCache({ run, environment }: Context): LookupCache {
  const now = getMonotonicTime();
  let cache = cachesByRun.get(run);
  if (!cache || cache.environment !== environment || cache.expiryTime < now) {
    cache = { environment, expiryTime: now + CACHE_LIFETIME_MS, filesByName: new Map() };
    cachesByRun.set(run, cache);
  }
  return cache;
}

function areUtilitiesEnabled(cx: Context): boolean {
  const setting = getRawVariable(cx, 'RALC_UTILITIES');
  if (setting && setting !== 'system')
    throw new Failure(`RALC_UTILITIES must be system or empty, not '${setting}'`, undefined);
  if (setting || process.platform !== 'linux') return false;
  return DISABLING_VARIABLES.every((name) => getRawVariable(cx, name) === undefined);
}
