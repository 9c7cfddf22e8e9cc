import type { Run } from '../core/run.ts';
import type { Sink } from '../core/streams.ts';
import { isSameOpenFile } from '../os/file-identity.ts';

/**
 * Whether `stdout` and `stderr` are one file: after `2>&1`, or as inherited, as on a terminal or in a CI log. The
 * order of a child's writes to them is kept only if one pipe relays both.
 */
export function areMergedStreams({ rootContext }: Run, stdout: Sink, stderr: Sink): boolean {
  if (stdout === stderr) return true;
  if (stdout !== rootContext.stdout || stderr !== rootContext.stderr) return false;
  return stdout.descriptor === 1 && stderr.descriptor === 2 && isSameOpenFile(1, 2);
}
