import { getProcessDirectory } from '../../runtime/core/shell.ts';
import {
  areFilesUnchanged,
  createFingerprints,
  type FileFingerprints,
  type FileSnapshot,
} from '../driver/file-snapshots.ts';
import { loadBundle } from './bundles.ts';
import { readCache, writeCache } from './cache.ts';
import type { CompiledScript, ScriptRequest } from './compile-script.ts';

interface Entry<Compiled> {
  /** The fingerprint of every path that the compiler read or found missing. */
  readonly inputs: FileFingerprints;
  readonly compiled: Compiled;
}

/** Compiles a script, or returns the cached result if none of its input files has changed. */
export function compileWithCache(request: ScriptRequest): CompiledScript {
  // Source text from a pipe or the command line may contain secrets, so it is never written to disk.
  if (request.content !== undefined) return loadBundle('compiler').compileScript(request).compiled;

  const key = JSON.stringify([getProcessDirectory(), process.env.RAL_PATH, request]);
  const cached = readCurrentEntry<CompiledScript>(key);
  if (cached) return cached;
  const result = loadBundle('compiler').compileScript(request);
  if (result.compiled.code) writeEntry(key, result);
  return result.compiled;
}

/** Like `compileWithCache`, for the TypeScript files that the script at `scriptPath` imports. */
export async function compileTypeScriptWithCache(
  paths: readonly string[],
  scriptPath: string,
): Promise<string> {
  const key = JSON.stringify([getProcessDirectory(), scriptPath, paths]);
  const cached = readCurrentEntry<string>(key);
  if (cached) return cached;
  const result = await loadBundle('compiler').compileTypeScript(paths, scriptPath);
  writeEntry(key, result);
  return result.compiled;
}

function readCurrentEntry<Compiled>(key: string): Compiled | undefined {
  const stored = readCache(key);
  const entry: Entry<Compiled> | undefined = stored && JSON.parse(stored.toString());
  return entry && areFilesUnchanged(entry.inputs) ? entry.compiled : undefined;
}

function writeEntry(
  key: string,
  { compiled, snapshots }: { compiled: unknown; snapshots: FileSnapshot[] },
): void {
  const entry: Entry<unknown> = { inputs: createFingerprints(snapshots), compiled };
  writeCache(key, () => Buffer.from(JSON.stringify(entry)));
}
