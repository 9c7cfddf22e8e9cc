import { formatSource, type FormatResult } from '../format/index.ts';
import { InputError, USAGE_STATUS } from '../link/input-error.ts';

export type { FormatResult };

/** Formats the text `source` as `ralc fmt` does. `path` is only the file name in the diagnostics. */
export function format(source: string, path = '<source>'): FormatResult {
  if (typeof source !== 'string' || typeof path !== 'string')
    throw new InputError('format: `source` and `path` must be strings', USAGE_STATUS);
  return formatSource(path, source);
}
