import { toBuffer } from '../../base/bytes.ts';
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { LineAssembler } from './line-assembler.ts';
import { createEncodingFailure, findInvalidLine, isUtf8, LINE_FEED } from './utf8.ts';

const CARRIAGE_RETURN = 0x0d;
/**
 * A line is a V8 slice that retains the whole string that it was sliced from. Input is therefore decoded in
 * batches of whole lines of about this many bytes, which costs much less than copying each line.
 */
const BATCH_SIZE = 4096;

/** The lines of standard input. Only whole lines are decoded, so no character is ever split. */
export class LineReader {
  /** The input has ended: once `next` returns undefined, there are no more lines. */
  ended = false;
  /** The line that `next` last returned ended in CRLF. */
  hadCarriageReturn = false;
  /** Whole lines of valid UTF-8, of which those from `byteOffset` on are not yet decoded. */
  private bytes: Buffer = Buffer.alloc(0);
  private byteOffset = 0;
  /** The input after `bytes`, if its first line is not UTF-8. */
  private invalidBytes: Uint8Array | undefined = undefined;
  /** The groups of whole lines after `bytes`. */
  private pendingGroups: Uint8Array[] = [];
  private batch = '';
  private batchOffset = 0;
  private lineCount = 0;
  private readonly assembler: LineAssembler;

  constructor(
    private readonly cx: Context,
    private readonly at: Site,
  ) {
    this.assembler = new LineAssembler(cx, at);
  }

  /** The next buffered line, without its terminator. After undefined, `refill` may buffer more. */
  next(): string | undefined {
    if (this.batchOffset >= this.batch.length && !this.decodeBatch()) return undefined;
    const { batch, batchOffset } = this;
    this.lineCount++;
    const end = batch.indexOf('\n', batchOffset);
    this.batchOffset = end < 0 ? batch.length : end + 1;
    this.hadCarriageReturn = end > batchOffset && batch.charCodeAt(end - 1) === CARRIAGE_RETURN;
    if (end < 0) return batch.slice(batchOffset);
    return batch.slice(batchOffset, this.hadCarriageReturn ? end - 1 : end);
  }

  refill(): MaybePromise<void> {
    return andThen(this.cx.stdin.read(this.cx, this.at), (chunk) => this.receiveChunk(chunk));
  }

  /** Returns false if no line is buffered. Throws only after the lines before an invalid one are delivered. */
  private decodeBatch(): boolean {
    while (this.byteOffset >= this.bytes.length) {
      if (this.invalidBytes) throw createEncodingFailure(this.lineCount + 1, this.invalidBytes, this.at);
      const lines = this.pendingGroups.shift();
      if (!lines) return false;
      this.validateLines(lines);
    }
    const { bytes, byteOffset } = this;
    let end = Math.min(byteOffset + BATCH_SIZE, bytes.length);
    while (end < bytes.length && bytes[end - 1] !== LINE_FEED) end++;
    this.batch = bytes.toString('utf8', byteOffset, end);
    this.byteOffset = end;
    this.batchOffset = 0;
    return true;
  }

  /** Call it only after `next` has returned undefined. `chunk` is undefined at the end of input. */
  receiveChunk(chunk: Uint8Array | undefined): void {
    this.ended = !chunk;
    this.pendingGroups = this.assembler.addChunk(chunk);
  }

  private validateLines(lines: Uint8Array): void {
    const isValid = isUtf8(lines);
    const validLength = isValid ? lines.length : findInvalidLine(lines).offset;
    if (!isValid) this.invalidBytes = lines.subarray(validLength);
    this.bytes = toBuffer(lines.subarray(0, validLength));
    this.byteOffset = 0;
  }
}
