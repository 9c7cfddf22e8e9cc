/**
 * Linux lets a process reopen any of its descriptors, for example as `/dev/stdin`, with a different access mode
 * and regardless of mounts. So a sandboxed child gets a pipe instead of a descriptor for a file that it may not
 * write.
 */
import type { Sink } from '../../../core/streams.ts';
import type { Site } from '../../../base/site.ts';
import { fs } from '../../../os/descriptors.ts';
import { getDescriptorPath } from '../../../os/procfs.ts';
import type { Context } from '../../../core/context.ts';
import { findGrantingRegion, type FileRules } from '../files.ts';
import { withPipedInput } from './piped-input.ts';

/** Calls `run` with standard streams that allow no access to a file that `rules` protect. */
export async function withSafeStreams<T>(
  cx: Context,
  rules: FileRules,
  run: (cx: Context) => Promise<T>,
  at: Site,
): Promise<T> {
  const input = await cx.stdin.getChildDescriptor(cx, at);
  const outputFile = findProtectedFile(await cx.stdout.getChildDescriptor?.(cx, at), rules);
  const errorFile = findProtectedFile(await cx.stderr.getChildDescriptor?.(cx, at), rules);
  const stdout = outputFile ? createRelayedSink(cx.stdout) : cx.stdout;
  // A shared pipe preserves the order of writes when both streams go to the same file.
  const stderr = !errorFile ? cx.stderr : errorFile === outputFile ? stdout : createRelayedSink(cx.stderr);
  const safeContext = cx.with({ stdout, stderr });
  return findProtectedFile(input, rules) ? withPipedInput(safeContext, input, run, at) : run(safeContext);
}

/** Returns the path of the file open on `descriptor`, unless `rules` allow writing to it. */
function findProtectedFile(descriptor: number | undefined, rules: FileRules): string | undefined {
  if (descriptor === undefined) return undefined;
  const stats = fs.fstatSync(descriptor);
  if (stats.isFIFO() || stats.isSocket() || stats.isCharacterDevice()) return undefined;
  const path = fs.readlinkSync(getDescriptorPath(descriptor));
  return findGrantingRegion(rules, 'write', path) ? undefined : path;
}

/** Wraps `sink` without `getChildDescriptor`, so that a child writes to it through a pipe. */
function createRelayedSink(sink: Sink): Sink {
  return { write: (cx, data, at) => sink.write(cx, data, at) };
}
