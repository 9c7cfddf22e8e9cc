import { ConditionVariable } from '../base/condition-variable.ts';
import { andThen, whenSettled } from '../base/maybe-promise.ts';
import type { Writer } from '../os/backend.ts';
import { startUnrefTimer } from '../os/timers.ts';

const STALL_TIMEOUT_MS = 1000;

/** Calls `check` now and after each `STALL_TIMEOUT_MS`, for `closeIfStalled`. */
export function pollForStalls(check: () => void): void {
  check();
  startUnrefTimer(() => pollForStalls(check), STALL_TIMEOUT_MS);
}

/** Writes to a pipe in order, queueing what does not fit yet. */
export class WriteQueue {
  readonly #drainSignal = new ConditionVariable();
  #lastWrite: Promise<void> | undefined = undefined;
  #hasProgressed = true;
  #isClosed = false;

  constructor(private readonly writer: Writer) {}

  /** Defined while output is queued, and resolves when the queue is empty. It never rejects. */
  get drained(): Promise<void> | undefined {
    return this.#drainSignal.promise;
  }

  write(bytes: Uint8Array, onError: (error: unknown) => void): void {
    const write = andThen(this.#lastWrite, () =>
      whenSettled(
        () => (this.#isClosed ? undefined : this.writer.write(bytes)),
        () => void (this.#hasProgressed = true),
        (error) => (this.#isClosed ? undefined : onError(error)),
      ),
    );
    if (!(write instanceof Promise)) return;
    this.#lastWrite = write;
    void this.#drainSignal.wait();
    void write.then(() => this.#lastWrite === write && this.#markEmpty());
  }

  /** Closes it if output is queued and no write has completed since the last call of this method. */
  closeIfStalled(): void {
    if (this.drained && !this.#hasProgressed) this.close();
    this.#hasProgressed = !this.drained;
  }

  /** Drops the queued output, and all later output. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.writer.close();
    this.#markEmpty();
  }

  #markEmpty(): void {
    this.#drainSignal.notify();
    this.#lastWrite = undefined;
  }
}
