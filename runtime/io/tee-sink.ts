import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { Sink } from '../core/streams.ts';

/** Writes to `destination`, and then to `copy`. It has no descriptor, so a child's output is relayed. */
export class TeeSink<Copy extends Sink = Sink> implements Sink {
  readonly retain: Sink['retain'];

  constructor(
    protected readonly destination: Sink,
    readonly copy: Copy,
  ) {
    this.retain = destination.retain?.bind(destination);
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    this.destination.write(cx, data, at);
    this.copy.write(cx, data, at);
  }

  discardFailedAttempt(cx: Context): string | undefined {
    return this.destination.discardFailedAttempt?.(cx);
  }
}
