import type { BufferSink } from '../../io/buffer-sink.ts';
import type { Task } from '../../core/task.ts';
import { Opaque, type Kind } from '../../values/value.ts';
import type { Outcome } from './worker.ts';

/** The ral value for a worker. Its `state` changes once, from `running` to an outcome or `cancelled`. */
export class Handle extends Opaque {
  state: 'running' | 'cancelled' | Outcome = 'running';
  /** Resolves when the state stops being `running`. */
  readonly stopped: Promise<void>;
  /** Whether the worker has been awaited, polled, raced or cancelled. */
  isObserved = false;
  onObserved: (() => void) | undefined = undefined;
  private resolveStopped!: () => void;

  constructor(
    private readonly label: string,
    private readonly task: Task,
    private readonly stdout: BufferSink,
    private readonly stderr: BufferSink,
  ) {
    super();
    this.stopped = new Promise((resolve) => (this.resolveStopped = resolve));
  }

  get kind(): Kind {
    return 'Handle';
  }

  describe(): string {
    return `<handle:${this.label}>`;
  }

  /** Returns everything that the worker has written so far. */
  getOutput(): { stdout: Uint8Array; stderr: Uint8Array } {
    return { stdout: this.stdout.getBytes(), stderr: this.stderr.getBytes() };
  }

  markObserved(): void {
    this.isObserved = true;
    this.onObserved?.();
  }

  stop(state: 'cancelled' | Outcome): void {
    if (this.state !== 'running') return;
    this.state = state;
    if (state === 'cancelled') this.task.cancel('cancelled');
    this.resolveStopped();
  }
}
