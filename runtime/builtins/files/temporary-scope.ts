import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getCallee } from '../../core/calls/apply.ts';
import type { Body } from '../../core/calls/callable.ts';
import { createBlockContext, type Context } from '../../core/context.ts';
import { getWorkingDirectory } from '../../core/paths.ts';
import { pollIfOverdue } from '../../core/task.ts';
import { runGuarded } from '../../features/guard.ts';
import { getErrorDescription } from '../../os/descriptors.ts';
import { decodeWithEscapes, formatEscapes } from '../../os/raw-strings.ts';
import { removeTree } from '../../os/remove-tree.ts';
import { getTracer } from '../../process/trace.ts';
import type { Value } from '../../values/value.ts';
import { tempDir, tempFile } from './temporary-entries.ts';

export function withTempDir(cx: Context, callback: Value, at: Site): Promise<Value> {
  return runWithTemporaryEntry(cx, 'temp-dir', tempDir, callback, at);
}

export function withTempFile(cx: Context, callback: Value, at: Site): Promise<Value> {
  return runWithTemporaryEntry(cx, 'temp-file', tempFile, callback, at);
}

/** An audit records the creation as a call of the builtin `creatorName`, whose value is the path. */
function runWithTemporaryEntry(
  cx: Context,
  creatorName: string,
  createEntry: (cx: Context, at: Site) => string,
  callback: Value,
  at: Site,
): Promise<Value> {
  let path: string | undefined;
  const create: Body = (cx) => (path = createEntry(cx, at));
  // The entry is created inside the guard, so that no signal can end the process before the cleanup is due.
  const body: Body = async (cx) => {
    await (cx.auditRecorder?.observeCommand(cx, 'builtin', creatorName, [], create, at) ?? create(cx));
    // The callback has its own shell: a `cd` into the directory must not outlive it.
    const runCallback = async (cx: Context): Promise<Value> =>
      await getCallee(callback, 1, at)(createBlockContext(cx), path!);
    return (
      getTracer(cx, at)?.(cx, [`with-${creatorName}`, path!], getWorkingDirectory(cx), runCallback, at) ??
      runCallback(cx)
    );
  };
  return runGuarded(cx, body, () => (path === undefined ? null : removeEntry(path, at)), at);
}

async function removeEntry(path: string, at: Site): Promise<null> {
  let failure: Failure | undefined;
  const steps = removeTree(Buffer.from(path), (entry, error) => {
    const name = formatEscapes(decodeWithEscapes(entry));
    failure ??= createBuiltinFailure(at, `cannot remove ${name}: ${getErrorDescription(error)}`);
  });
  while (!steps.next().done) await pollIfOverdue();
  if (failure) throw failure;
  return null;
}
