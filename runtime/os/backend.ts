import type { MaybePromise } from '../base/maybe-promise.ts';
import type { FileOperations } from './file-operations.ts';
import type { SpawnOptions } from './spawn-options.ts';

export type { SpawnOptions };

/** The descriptors of an operating-system pipe. Both are blocking and close-on-exec. */
export interface PipeEnds {
  readonly read: number;
  readonly write: number;
}

/** A process's wait status. `code` is meaningful only if `signal` is 0. */
export interface Termination {
  readonly code: number;
  readonly signal: number;
}

export interface Child {
  readonly pid: number;
  /** Settles once the process has been reaped. */
  readonly termination: Promise<Termination>;
}

/** Reads a descriptor on demand, without blocking the event loop. */
export interface Reader {
  /** Returns the next chunk, or undefined at end of file or after `close`. Calls must not overlap. */
  read(): MaybePromise<Uint8Array | undefined>;
  close(): void;
}

/** Writes to a non-blocking descriptor. */
export interface Writer {
  /**
   * Returns a promise if `bytes` cannot be written in full at once. After `close`, that promise may never
   * settle. Calls must not overlap.
   */
  write(bytes: Uint8Array): Promise<void> | undefined;
  close(): void;
}

/** Switches signals between Node's handlers and their default action with `sigaction`, bypassing Node. */
export interface SignalSwitch {
  useDefaultActions(): void;
  restoreHandlers(): void;
}

/** The process and pipe operations of one run. They throw errors with a `code`, as Node's do. */
export interface ProcessBackend {
  /** Unless `isShared`, only this process reads the pipe, and its read end may be non-blocking. */
  createPipe(isShared?: boolean): MaybePromise<PipeEnds>;
  /** The child starts with default signal dispositions and an empty signal mask. */
  spawn(options: SpawnOptions): MaybePromise<Child>;
  /** Takes ownership of `descriptor`, the read end of a pipe, which no child may share. */
  createReader(descriptor: number): Reader;
  /** Takes ownership of `descriptor`, the write end of a pipe, which no child may share. */
  createWriter(descriptor: number): Writer;
  /** Absent on the portable back end. */
  readonly files?: FileOperations;
  /** Writes to a socket without blocking. Returns the number of bytes accepted, which is 0 if it is full. */
  sendNonBlocking?(descriptor: number, bytes: Uint8Array): number;
  /** Reaps every child that has exited. Only for process 1, which inherits the orphans of others. */
  reapOrphans?(): void;
  createSignalSwitch?(signals: readonly number[]): SignalSwitch;
  close?(): MaybePromise<void>;
}

/** Loads the libc back end. Throws an error that states the reason if this host cannot run it. */
export type LibcLoader = () => ProcessBackend;
