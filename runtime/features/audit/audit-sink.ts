import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { Sink, StandardErrorRoute } from '../../core/streams.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { TeeSink } from '../../io/tee-sink.ts';
import { toByteArray } from '../../os/descriptors.ts';

const NO_BYTES = /* @__PURE__ */ new Uint8Array();

/** Collects up to `remainingCapacity` bytes, and counts the rest. */
class BoundedBuffer implements Sink {
  private readonly buffer = new BufferSink();
  omittedByteCount = 0;

  constructor(private remainingCapacity: number) {}

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    const bytes = toByteArray(data);
    const copiedBytes = bytes.subarray(0, this.remainingCapacity);
    this.omittedByteCount += bytes.length - copiedBytes.length;
    this.remainingCapacity -= copiedBytes.length;
    if (copiedBytes.length > 0) this.buffer.write(cx, copiedBytes, at);
  }

  /** Returns the bytes and stops collecting, because a `watch` worker keeps writing after its call has returned. */
  close(): Uint8Array {
    this.remainingCapacity = 0;
    return this.buffer.size === 0 ? NO_BYTES : this.buffer.getBytes();
  }
}

/** Copies up to `capacity` bytes of output. Redirects and workers treat it as they treat `destination`. */
export class AuditSink extends TeeSink<BoundedBuffer> {
  readonly fileId: Sink['fileId'];
  readonly unordered: Sink['unordered'];

  constructor(destination: Sink, capacity: number) {
    super(destination, new BoundedBuffer(capacity));
    this.fileId = destination.fileId;
    this.unordered = destination.unordered;
  }

  markStandardError(route: StandardErrorRoute): void {
    this.destination.markStandardError?.(route);
  }
}
