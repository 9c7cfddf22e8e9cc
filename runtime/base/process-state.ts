/** Writes to some descriptors without blocking. */
export interface NonBlockingWriter {
  /** Writes or queues `data`. Returns false if this writer does not handle `descriptor`. */
  write(descriptor: number, data: string | Uint8Array, onError: (error: unknown) => void): boolean;
  /** Resolves when the queue of `descriptor` is empty. Returns undefined if it is already empty. */
  waitForDrain(descriptor: number): Promise<void> | undefined;
}

/**
 * All mutable state that is shared by the runs of one process (or worker thread). A field whose type belongs to a
 * later layer is declared there, by module augmentation. A field is absent until its owner sets it, so a program
 * pays nothing for the fields of modules that it does not contain.
 */
export interface ProcessState {
  /** os/thread-pool.ts: the reads that closed readers have left pending on each file, by its identity. */
  pendingReads?: Map<string, Promise<Uint8Array | undefined>[]>;
  /** os/atomic-file-writer.ts: the bytes that may still be copied before loading the addon becomes cheaper. */
  remainingCopyBudget?: number;
  /** core/task.ts: the monotonic time at which a checkpoint last yielded to the event loop. */
  lastYieldTime?: number;
  /** core/secrets.ts: the texts that are masked in every run. */
  secrets?: Set<string>;
  /** io/descriptor-sink.ts: the only sink with buffered text, which keeps writes to all descriptors in order. */
  bufferedSink?: { flush(): void } | undefined;
  /** process/signals.ts: used by every `DescriptorSink` while signals are intercepted. */
  nonBlockingWriter?: NonBlockingWriter | undefined;
  /** process/signals.ts: whether signal handlers stay installed between consecutive children. */
  defersHandlerRemoval?: boolean;
  /** features/grants/sandbox/placeholders.ts: the number of running sandboxes that use each mount point. */
  placeholderCounts?: Map<string, number>;
  /** builtins/codecs/spool.ts: the number of files that it has open. */
  spoolFileCount?: number;
  /** entry/host/process-stream-relay.ts: for each relayed pipe, the function that passes it to a `cat`. */
  pipeHandovers?: Set<() => void>;
}

export const processState: ProcessState = {};
