import type { Context } from '../core/context.ts';
import type { OutputTarget, Sink } from '../core/streams.ts';

/** Isolates the output of a failed attempt from that of the next one. */
export interface AttemptOutput {
  /** The context for an attempt that may be followed by another. */
  readonly context: Context;
  /** Discards the output of the attempt that has failed. Returns the reason if that is not possible. */
  discard(): string | undefined;
}

/** Returns undefined if the output of every attempt is to be kept. */
export function trackAttemptOutput(cx: Context, target: OutputTarget): AttemptOutput | undefined {
  if (cx.stderr === cx.stdout) return undefined;
  return target === 'file' ? trackFileOutput(cx) : trackPipeOutput(cx);
}

function trackFileOutput(cx: Context): AttemptOutput | undefined {
  const output = cx.stdout.stagedOutput;
  // With `> /dev/stdout` the sink belongs to an enclosing redirect, whose earlier output must be kept.
  if (!output?.isEmpty) return undefined;
  return {
    context: cx,
    discard() {
      if (!output.mergesStandardError) output.restart();
      return undefined;
    },
  };
}

function trackPipeOutput(cx: Context): AttemptOutput {
  const pipe = cx.stdout;
  let hasWritten = false;
  let mergesStandardError = false;
  // Without `getChildDescriptor`, a child's output is relayed to `write` and so can be observed.
  const sink: Sink = {
    write(cx, data, at) {
      hasWritten ||= data.length > 0;
      pipe.write(cx, data, at);
    },
    retain: () => pipe.retain!(),
    markStandardError(route) {
      mergesStandardError ||= route === 'merged';
      pipe.markStandardError?.(route);
    },
  };
  return {
    context: cx.with({ stdout: sink, uncapturedStdout: sink }),
    discard: () =>
      hasWritten && !mergesStandardError ? 'its output has already been sent to the next stage' : undefined,
  };
}
