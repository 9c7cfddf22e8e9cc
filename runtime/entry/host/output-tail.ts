/** The end of a command's output, for a `RalError`. */
import type { OutputTail } from '../../base/failure.ts';
import { maskText } from '../../base/mask-text.ts';
import type { Context } from '../../core/context.ts';
import type { Sink } from '../../core/streams.ts';
import { stripLineEnding } from '../../io/capture.ts';
import { toByteArray } from '../../os/descriptors.ts';

/** In UTF-16 units. */
const MAX_TAIL_LENGTH = 16_384;
/** Enough for `MAX_TAIL_LENGTH` of any text, after `formatTail` has removed the rest of a secret. */
const RETAINED_BYTE_COUNT = 65_536;

/** Keeps at least the last `RETAINED_BYTE_COUNT` bytes. */
export class TailSink implements Sink {
  private readonly chunks: Uint8Array[] = [];
  private byteCount = 0;
  private isTruncated = false;

  write(_cx: Context, data: string | Uint8Array): void {
    const bytes = toByteArray(data);
    this.chunks.push(bytes);
    this.byteCount += bytes.length;
    while (this.byteCount - this.chunks[0]!.length >= RETAINED_BYTE_COUNT) {
      this.byteCount -= this.chunks.shift()!.length;
      this.isTruncated = true;
    }
  }

  getTail(): OutputTail {
    return { text: stripLineEnding(Buffer.concat(this.chunks).toString()), isTruncated: this.isTruncated };
  }
}

/** Masks `appearances` in `tail` and then shortens it, to whole lines if possible, so no secret is cut in two. */
export function formatTail({ text, isTruncated }: OutputTail, appearances: readonly string[]): string {
  const masked = maskText(text, appearances);
  // The rest of a secret that began before `text` cannot be recognized.
  const unsafeLength = isTruncated ? Math.max(0, ...appearances.map(({ length }) => length)) : 0;
  const start = Math.max(unsafeLength, masked.length - MAX_TAIL_LENGTH);
  if (start === 0) return masked;
  return masked.slice(masked.indexOf('\n', start - 1) + 1 || start).toWellFormed();
}
