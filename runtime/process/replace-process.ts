import { processState } from '../base/process-state.ts';
import type { Site } from '../base/site.ts';
import { getBackend } from '../core/backend.ts';
import type { Context } from '../core/context.ts';
import type { SpawnRequest } from '../core/permission-checker.ts';
import type { Sink } from '../core/streams.ts';
import { flushAndCheckErrors } from '../io/descriptor-sink.ts';
import { RedirectedInput } from '../io/redirected-input.ts';
import { executeProgram } from '../os/libc/execute.ts';
import { startProcess } from './start-process.ts';

/** Whether a program can use the streams of `cx` without this process, which relays, supplies or commits others. */
export function hasInheritableStreams({ stdin, stdout, stderr }: Context): boolean {
  const isInheritable = (sink: Sink): boolean => sink.getChildDescriptor !== undefined && !sink.stagedOutput;
  const isSupplied = stdin instanceof RedirectedInput && (stdin.descriptor === undefined || stdin.replayable);
  return !isSupplied && isInheritable(stdout) && isInheritable(stderr);
}

/** `cx` must belong to the main program of a run that owns the process. */
export function canReplaceProcess(cx: Context, request: SpawnRequest, at: Site): boolean {
  const usesLibc = getBackend(cx.run, at).files !== undefined;
  return usesLibc && !request.sandbox && !cx.auditRecorder && hasInheritableStreams(cx);
}

/** Replaces this process with `request`, or throws the failure of the command `name`. */
export async function replaceProcess(
  cx: Context,
  name: string,
  request: SpawnRequest,
  at: Site,
): Promise<never> {
  const { run, task, stdin, stdout, stderr } = cx;
  const stdio = [
    await stdin.getChildDescriptor(cx, at),
    await stdout.getChildDescriptor!(cx, at),
    await stderr.getChildDescriptor!(cx, at),
  ] as const;
  // It writes the queued output, and dispatches the signals that were caught.
  await run.beforeExit?.();
  flushAndCheckErrors(stdout, stderr, run.rootContext.stdout, run.rootContext.stderr);
  task.throwIfCancelled(at);
  const libc = processState.libcBindings!;
  return (await startProcess(cx, name, request, stdio, at, (options) =>
    executeProgram(libc, options),
  )) as never;
}
