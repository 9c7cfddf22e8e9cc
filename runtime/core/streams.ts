import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Site } from '../base/site.ts';
import type { Context } from './context.ts';

/** An output stream. */
export interface Sink {
  /** Never suspends: a full sink calls `cx.task.throttle`. The sink takes ownership of `data`. */
  write(cx: Context, data: string | Uint8Array, at: Site): void;
  /** Returns a descriptor for a child to write to. If absent, the child's output is relayed to `write`. */
  getChildDescriptor?(cx: Context, at: Site): MaybePromise<number>;
  /** For a pipe: whether no child has used either end so far. */
  isInMemory?(): boolean;
  /** Takes over a relay's read end, to which a background job still writes when the run ends. */
  readonly adoptPipe?: ((descriptor: number) => void) | undefined;
  /** Receives a relay's read end when the copy starts. Its result is called before that descriptor is closed. */
  readonly trackPipe?: ((descriptor: number) => () => void) | undefined;
  /** Keeps the sink open past the end of its redirect or stage. Call the result once to release it. */
  retain?(): () => void;
  /** Discards the output of a failed attempt, and returns its text. Only captures implement it. */
  discardFailedAttempt?(cx: Context): string | undefined;
  /** Records that its output includes standard error. */
  markStandardError?(route: StandardErrorRoute): void;
  /** The descriptor that it writes to, if that is a file or an inherited stream. */
  readonly descriptor?: number;
  /** For the output of a `par` job: the sink that shows output at once, instead of in the order of the jobs. */
  readonly unordered?: Sink | undefined;
  /** The `getFileId` of the file that it replaces or overwrites. */
  readonly fileId?: string | undefined;
  /** The `>` that it writes to. */
  readonly stagedOutput?: RestartableOutput | undefined;
}

/** Standard error is either redirected to a sink, or reaches it through later stages of a pipeline. */
export type StandardErrorRoute = 'merged' | 'piped';

/** An input stream. */
export interface Source {
  readonly isTerminal: boolean;
  /** Set by a source on a descriptor once anything may have moved the file offset. */
  isUsed?: boolean;
  /** Returns the rest of the input without consuming it, if all of it is in memory. */
  peek?(): Uint8Array | undefined;
  /** Returns the next chunk, which the caller then owns, or undefined at the end of input. */
  read(cx: Context, at: Site): MaybePromise<Uint8Array | undefined>;
  /** Returns a descriptor for a child to read from. Bytes that the child does not read stay in the source. */
  getChildDescriptor(cx: Context, at: Site): MaybePromise<number>;
}

/** The uncommitted output of a `>`. */
export interface RestartableOutput {
  readonly isEmpty: boolean;
  readonly mergesStandardError: boolean;
  /** Discards the output so far. */
  restart(): void;
}

/** Where a `retry` or a `?` chain sends its output, when it is itself redirected with `>` or is a stage. */
export type OutputTarget = 'file' | 'pipe';
