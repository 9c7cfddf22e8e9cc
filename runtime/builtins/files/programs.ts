import { isCommandPath } from '../../base/command-path.ts';
import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { resolveCommand } from '../../process/resolve-command.ts';
import { expectString } from '../../values/expect.ts';
import { Variant, type Value } from '../../values/value.ts';
import { isExecutablePath } from './predicates.ts';

export function findCommand(cx: Context, value: Value, at: Site): Variant {
  const name = expectString(value, at);
  const { file } = resolveCommand(cx, name);
  // `resolveCommand` has tested a file that it found on PATH, but not a name that is a path.
  const isFound =
    file !== undefined &&
    isCommandAllowed(cx, name, file, at) &&
    (!isCommandPath(name) || isExecutablePath(cx, file, at));
  return isFound ? new Variant('just', file) : new Variant('none');
}

function isCommandAllowed(cx: Context, name: string, file: string, at: Site): boolean {
  try {
    cx.permissions?.authorizeCommand(cx, name, file, at);
    return true;
  } catch (thrown) {
    if (thrown instanceof Failure) return false;
    throw thrown;
  }
}
