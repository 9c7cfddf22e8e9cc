import { decodeLatin1, encodeAsByteString } from '../../base/bytes.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import type { Sink } from '../../core/streams.ts';
import type { Site } from '../../base/site.ts';
import { toByteArray } from '../../os/descriptors.ts';
import type { Context } from '../../core/context.ts';

/** Writes only complete lines, each prefixed with `label`, so that workers never interleave within a line. */
export class LinePrefixSink implements Sink {
  readonly retain: Sink['retain'];
  private readonly label: string;
  private partialLine = new BufferSink();

  constructor(
    label: string,
    private readonly destination: Sink,
  ) {
    this.retain = destination.retain?.bind(destination);
    this.label = encodeAsByteString(label);
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    const bytes = toByteArray(data);
    const end = bytes.lastIndexOf(0x0a) + 1;
    if (end > 0) {
      const lines = decodeLatin1(this.partialLine.getBytes()) + decodeLatin1(bytes.subarray(0, end - 1));
      const prefixedText = `${this.label}${lines.split('\n').join(`\n${this.label}`)}\n`;
      this.partialLine = new BufferSink();
      this.destination.write(cx, Buffer.from(prefixedText, 'latin1'), at);
    }
    if (end < bytes.length) this.partialLine.write(cx, bytes.subarray(end), at);
  }

  finish(cx: Context, at: Site): void {
    if (this.partialLine.getBytes().length > 0) this.write(cx, '\n', at);
  }
}
