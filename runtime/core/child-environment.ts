import { encodeWithEscapes } from '../os/raw-strings.ts';
import type { Context } from './context.ts';
import { getInheritedEnvironment, getVariables, type Variables } from './environment.ts';
import { resolvesToWorkingDirectory, getWorkingDirectory } from './paths.ts';
import { TRACE_VARIABLE } from './tracer.ts';

/**
 * Returns the environment for a child. The object is reused until a variable changes, so its encoding can be
 * cached.
 */
export function getChildEnvironment(cx: Context): Variables {
  const inherited = getInheritedEnvironment(cx.run);
  const layer = cx.environment ?? inherited;
  const PWD = getChildDirectoryName(cx, inherited.overrides.PWD);
  const OLDPWD = cx.shell.previousDirectory ?? inherited.overrides.OLDPWD;
  const cached = layer.lastChildVariables;
  if (cached?.PWD === PWD && cached.OLDPWD === OLDPWD) return cached;
  const directories = OLDPWD === undefined ? { PWD } : { PWD, OLDPWD };
  const variables: Record<string, string> = Object.assign(Object.create(null), getVariables(cx), directories);
  Reflect.deleteProperty(variables, TRACE_VARIABLE);
  return (layer.lastChildVariables = variables);
}

/**
 * Returns a child's PWD. Until the script enters a directory, that is `inheritedPath` if it resolves to the
 * working directory.
 */
function getChildDirectoryName(cx: Context, inheritedPath: string | undefined): string {
  const path = getWorkingDirectory(cx);
  const hasEnteredDirectory = cx.shell.directory.handles.length > 0;
  if (hasEnteredDirectory || inheritedPath === path || !inheritedPath?.startsWith('/')) return path;
  return resolvesToWorkingDirectory(cx, encodeWithEscapes(inheritedPath)) ? inheritedPath : path;
}
