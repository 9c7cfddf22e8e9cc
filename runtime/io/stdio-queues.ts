import type { NonBlockingWriter } from '../base/process-state.ts';
import { toByteArray } from '../os/descriptors.ts';
import { isSameOpenFile } from '../os/file-identity.ts';
import { openStandardWriter } from '../os/standard-writer.ts';
import type { ProcessBackend } from '../os/backend.ts';
import { WriteQueue, pollForStalls } from './write-queue.ts';

/** Writes to the process's standard output and error without blocking, unless they are regular files. */
export class StdioQueues implements NonBlockingWriter {
  /** Indexed by descriptor. Two descriptors on one pipe share a queue, which preserves the order of writes. */
  private queues: (WriteQueue | undefined)[] | undefined = undefined;
  private isWatchingForStalls = false;

  constructor(private readonly getBackend: () => ProcessBackend | undefined) {}

  write(descriptor: number, data: string | Uint8Array, onError: (error: unknown) => void): boolean {
    if (descriptor > 2) return false;
    const queue = (this.queues ??= this.openQueues())[descriptor];
    queue?.write(toByteArray(data), onError);
    return queue !== undefined;
  }

  waitForDrain(descriptor: number): Promise<void> | undefined {
    return this.queues?.[descriptor]?.drained;
  }

  /** Returns a promise while any output is queued. More may be queued by the time that it resolves. */
  waitForAllDrained(): Promise<void> | undefined {
    return this.waitForDrain(1) ?? this.waitForDrain(2);
  }

  /** Closes the writers. A later write opens them again. */
  clear(): void {
    for (const queue of new Set(this.queues)) queue?.close();
    this.queues = undefined;
  }

  /** From now on, drops the output of a stream that has stalled. */
  dropWhenStalled(): void {
    if (this.isWatchingForStalls) return;
    this.isWatchingForStalls = true;
    pollForStalls(() => {
      for (const queue of new Set(this.queues)) queue?.closeIfStalled();
    });
  }

  private openQueues(): (WriteQueue | undefined)[] {
    const openQueue = (descriptor: number): WriteQueue | undefined => {
      const writer = openStandardWriter(descriptor, this.getBackend);
      return writer && new WriteQueue(writer);
    };
    const stdoutQueue = openQueue(1);
    return [undefined, stdoutQueue, isSameOpenFile(1, 2) ? stdoutQueue : openQueue(2)];
  }
}
