import { tryStat } from '../../os/file-status.ts';
import { joinPath } from '../../os/normalize-path.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import { toAbsolutePath, getWorkingDirectory } from '../../core/paths.ts';
import { getProcessDirectory } from '../../core/shell.ts';
import { getPathModule } from '../../os/path-module.ts';

/** Returns the absolute path of the module at `location`, which is relative to the main program's directory. */
export function resolveModulePath(cx: Context, location: string): string {
  const { dirname } = getPathModule();
  const { scriptPath } = cx.run;
  const directory =
    scriptPath === undefined ? getWorkingDirectory(cx) : joinPath(getProcessDirectory(), dirname(scriptPath));
  return joinPath(directory, location);
}

/** Returns `$SCRIPT` for the module at `location`, or for the main program. */
export function getScriptPath(cx: Context, location?: string): string {
  return location === undefined ? (cx.run.scriptPath ?? '') : resolveModulePath(cx, location);
}

/** Resolves `name` relative to the module at `from`, then on `RAL_PATH` if `searchesRalPath` is true. */
export function findModule(cx: Context, name: string, from: string, searchesRalPath: boolean): string {
  const { dirname } = getPathModule();
  const siblingPath = joinPath(dirname(resolveModulePath(cx, from)), name);
  if (!searchesRalPath) return siblingPath;
  const directories = (getVariable(cx, 'RAL_PATH') ?? '').split(':').filter(Boolean);
  return (
    [siblingPath, ...directories.map((directory) => joinPath(toAbsolutePath(cx, directory), name))].find(
      isFile,
    ) ?? siblingPath
  );
}

function isFile(path: string): boolean {
  return tryStat(path)?.isFile() ?? false;
}
