import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { LINE_FEED, stripByteOrderMark } from './utf8.ts';

/** Regroups chunks of input into whole lines, without the byte-order mark. */
export class LineAssembler {
  private readonly partialLine = new BufferSink();
  private isAtStart = true;

  constructor(
    private readonly cx: Context,
    private readonly at: Site,
  ) {}

  /**
   * Returns the groups of lines that `chunk` completes. It is undefined at the end of input. The first line is
   * a group of its own, so that the others are not copied.
   */
  addChunk(chunk: Uint8Array | undefined): Uint8Array[] {
    if (!chunk) return [this.takeLine()];
    const { cx, at, partialLine } = this;
    const start = chunk.indexOf(LINE_FEED) + 1;
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    const groups: Uint8Array[] = [];
    if (start > 0) {
      partialLine.write(cx, chunk.subarray(0, start), at);
      groups.push(this.takeLine());
    }
    if (start < end) groups.push(chunk.subarray(start, end));
    if (end < chunk.length) partialLine.write(cx, chunk.subarray(end), at);
    return groups;
  }

  private takeLine(): Uint8Array {
    const line = this.partialLine.getBytes();
    this.partialLine.clear();
    if (!this.isAtStart) return line;
    this.isAtStart = false;
    return stripByteOrderMark(line);
  }
}
