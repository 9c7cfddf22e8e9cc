/** Sends one stream of output to two destinations. */
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { SYNTHETIC_SITE } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Context } from '../../core/context.ts';
import type { Sink } from '../../core/streams.ts';
import { captureOutput } from '../../io/capture.ts';
import { DISCARD_SINK } from '../../io/standard-streams.ts';
import { TeeSink } from '../../io/tee-sink.ts';
import type { Value } from '../../values/value.ts';

/** A tee whose `destination` also receives the pipes of the relays that write to it. */
export class HostTeeSink extends TeeSink {
  readonly adoptPipe: Sink['adoptPipe'];
  readonly trackPipe: Sink['trackPipe'];

  constructor(destination: Sink, copy: Sink) {
    super(destination, copy);
    this.adoptPipe = destination.adoptPipe?.bind(destination);
    this.trackPipe = destination.trackPipe?.bind(destination);
  }

  override discardFailedAttempt(cx: Context): string | undefined {
    return cx.stderr === this || cx.uncapturedStdout === this ? undefined : super.discardFailedAttempt(cx);
  }
}

export function combineSinks(first: Sink | undefined, second: Sink | undefined): Sink | undefined {
  return first && second ? new HostTeeSink(first, second) : (first ?? second);
}

/** Like `captureOutput`, but `cx.stdout` also receives the output as it is written. */
export function captureAndCopyOutput(cx: Context, body: Body): MaybePromise<Value> {
  const { stdout, uncapturedStdout } = cx;
  // If `body` returns a value, `captureOutput` passes on the output, which `stdout` has already received.
  return captureOutput(
    cx.with({ uncapturedStdout: DISCARD_SINK }),
    (inner) => body(inner.with({ stdout: new HostTeeSink(inner.stdout, stdout), uncapturedStdout })),
    SYNTHETIC_SITE,
  );
}
