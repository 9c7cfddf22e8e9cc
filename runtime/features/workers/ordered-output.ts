import { BufferSink } from '../../io/buffer-sink.ts';
import type { Sink } from '../../core/streams.ts';
import type { Site } from '../../base/site.ts';
import { areMergedStreams } from '../../io/merged-streams.ts';
import type { Context } from '../../core/context.ts';
import type { SpoolRange } from '../../os/spool-file.ts';
import { OutputSpool } from './output-spool.ts';

/** Beyond this many buffered bytes, over all jobs, the buffers move to a temporary file. */
const MAX_BUFFERED_BYTES = 4_194_304;
/** The approximate memory that a buffered write costs besides its data. */
const WRITE_OVERHEAD_BYTES = 64;

/** Consecutive writes of one job to one destination. */
interface Segment {
  readonly destination: Sink;
  data: BufferSink | SpoolRange;
}

interface Job {
  segments: Segment[];
  /** Whether all earlier output has been written, so that this job's writes need no buffer. */
  isUnbuffered: boolean;
  isFinished: boolean;
  next: Job | undefined;
}

export interface JobOutput {
  readonly stdout: Sink;
  readonly stderr: Sink;
  readonly finish: () => void;
}

/**
 * Writes the output of concurrent jobs in the order in which they started. The earliest unfinished
 * job writes directly; the output of each later one is buffered until all before it have finished.
 */
export class OrderedOutput {
  /** The earliest job that is unfinished or has buffered output. */
  private head: Job | undefined = undefined;
  private tail: Job | undefined = undefined;
  /** The segments that are in memory, each with its accounted size in bytes. */
  private readonly bufferedSegments = new Map<Segment, number>();
  private bufferedBytes = 0;
  private readonly spool = new OutputSpool();
  /** Set while buffered output is being written, and permanently once that has failed. */
  private flushing: Promise<void> | undefined = undefined;
  private hasFailed = false;
  /** If true, a job has one sink for both streams, which keeps the order of a child's writes to them. */
  private readonly isMerged: boolean;

  /** `onError` receives what a destination throws for buffered output, after which nothing more is written. */
  constructor(
    private readonly cx: Context,
    private readonly at: Site,
    private readonly onError: (thrown: unknown) => void,
  ) {
    this.isMerged = areMergedStreams(cx.run, cx.uncapturedStdout, cx.stderr);
  }

  startJob(): JobOutput {
    const job: Job = { segments: [], isUnbuffered: !this.head, isFinished: false, next: undefined };
    if (this.head) this.tail!.next = job;
    else this.head = job;
    this.tail = job;
    const { uncapturedStdout, stderr } = this.cx;
    const stdout = this.createSink(job, uncapturedStdout);
    return {
      stdout,
      stderr: this.isMerged ? stdout : this.createSink(job, stderr),
      finish: () => {
        job.isFinished = true;
        if (!this.flushing) this.flush();
      },
    };
  }

  /** Waits until the buffered output has been written. Call it once every job has finished. */
  async close(): Promise<void> {
    while (this.flushing && !this.hasFailed) await this.flushing;
    this.spool.close();
    // After an error: a process that outlives its job must not fill a buffer that is never written.
    for (let job = this.head; job; job = job.next) job.isUnbuffered = true;
  }

  private createSink(job: Job, destination: Sink): Sink {
    return {
      write: (cx, data, at) => {
        if (job.isUnbuffered) destination.write(cx, data, at);
        else this.bufferWrite(job, destination, data);
      },
      retain: destination.retain?.bind(destination),
      unordered: destination.unordered ?? destination,
    };
  }

  private bufferWrite({ segments }: Job, destination: Sink, data: string | Uint8Array): void {
    let segment = segments.at(-1);
    if (segment?.destination !== destination || !(segment.data instanceof BufferSink)) {
      segments.push((segment = { destination, data: new BufferSink() }));
    }
    (segment.data as BufferSink).write(this.cx, data, this.at);
    const byteCount = data.length + WRITE_OVERHEAD_BYTES;
    this.bufferedSegments.set(segment, (this.bufferedSegments.get(segment) ?? 0) + byteCount);
    this.bufferedBytes += byteCount;
    if (this.bufferedBytes > MAX_BUFFERED_BYTES) this.spillBuffers();
  }

  private spillBuffers(): void {
    for (const segment of this.bufferedSegments.keys()) {
      segment.data = this.spool.append((segment.data as BufferSink).getBytes(), this.at);
      this.releaseBuffer(segment);
    }
  }

  private releaseBuffer(segment: Segment): void {
    this.bufferedBytes -= this.bufferedSegments.get(segment) ?? 0;
    this.bufferedSegments.delete(segment);
  }

  /** Writes buffered output, up to the earliest unfinished job. */
  private flush(): void {
    for (let job = this.head; job; job = this.head = job.next) {
      if (job.segments.length > 0) {
        const { segments } = job;
        job.segments = [];
        this.flushing = this.writeSegments(segments).then(
          () => {
            this.flushing = undefined;
            this.flush();
          },
          (thrown: unknown) => {
            this.hasFailed = true;
            this.onError(thrown);
          },
        );
        return;
      }
      job.isUnbuffered = true;
      if (!job.isFinished) return;
    }
  }

  private async writeSegments(segments: readonly Segment[]): Promise<void> {
    const { cx, at } = this;
    for (const segment of segments) {
      const { destination, data } = segment;
      this.releaseBuffer(segment);
      destination.write(cx, data instanceof BufferSink ? data.getContents() : this.spool.read(data), at);
      // Cancellation ends the wait for the destination, but must not discard the remaining output.
      await cx.task.waitForDrain(at)?.catch(() => undefined);
    }
  }
}
