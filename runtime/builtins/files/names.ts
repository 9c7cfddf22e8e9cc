/** The file builtins escape the bytes of a name that is not UTF-8, so that it can be matched and opened. */
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { formatEscapes, hasEscapes } from '../../os/raw-strings.ts';

/** Returns `path` for a script to use, or fails if it contains an escaped byte. */
export function expectUtf8Path(path: string, at: Site): string {
  if (!hasEscapes(path)) return path;
  throw createBuiltinFailure(at, `the file name '${formatEscapes(path)}' is not valid UTF-8`, {
    hint: 'rename the file, or process it with a program such as `find … -exec`',
  });
}
