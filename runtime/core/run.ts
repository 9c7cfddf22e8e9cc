import { andThen, type MaybePromise } from '../base/maybe-promise.ts';
import type { Exit, Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Value } from '../values/value.ts';
import type { Body } from './calls/callable.ts';
import type { Loader } from './loader.ts';
import { fs } from '../os/descriptors.ts';
import type { ProcessTree } from '../os/process-tree.ts';
import type { Child, LibcLoader, ProcessBackend } from '../os/backend.ts';
import type { Context } from './context.ts';
import { Task } from './task.ts';
import type { Tracer } from './tracer.ts';

/** The signals that can cancel a run. */
export type FatalSignal = 'SIGINT' | 'SIGTERM' | 'SIGHUP' | 'SIGQUIT' | 'SIGUSR1' | 'SIGUSR2';

/** Calls `spawn`, which runs the child for `argv` on the streams of the context that it is given. */
export type CommandObserver = (cx: Context, argv: readonly string[], spawn: Body, at: Site) => Promise<Value>;

export interface RunOptions {
  readonly args?: readonly string[] | undefined;
  readonly scriptPath?: string | undefined;
  readonly recursionLimit?: number | undefined;
  readonly loader?: Loader | undefined;
  /** If undefined, children are started by the portable backend. */
  readonly libc?: LibcLoader | undefined;
  readonly trace?: Tracer | undefined;
  readonly observeCommand?: CommandObserver | undefined;
  /** Called before each child starts. The returned callback runs in the same synchronous step as the spawn. */
  readonly prepareChild?: ((cx: Context, backend: ProcessBackend) => (child: Child) => void) | undefined;
  /** Whether the run may handle the process's signals and block its event loop. */
  readonly ownsProcess?: boolean | undefined;
}

/** One execution of a program, or one call from a host. */
export class Run {
  readonly args: readonly string[];
  readonly scriptPath: string | undefined;
  readonly recursionLimit: number;
  readonly loader: Loader | undefined;
  /** Whether loops must run checkpoints, which detect cancellation and yield to the event loop. */
  mustYield = false;
  /** The parent of the main program's task and of every worker. It is cancelled when the program ends. */
  readonly root = new Task();

  /** The children of the commands in progress. */
  readonly children = new Set<ProcessTree>();
  /** The first signal that cancelled the run. */
  signal: FatalSignal | undefined = undefined;
  /** Set on first use by `getBackend`. */
  backend: ProcessBackend | undefined = undefined;
  /** A descriptor on /dev/null, opened on first use. */
  nullDevice: number | undefined = undefined;
  /** Fails a program that would otherwise succeed. An `atEnd` callback may set it. */
  deferredFailure: Failure | Exit | undefined = undefined;
  /** The context in which the program starts. */
  rootContext!: Context;
  /** Whether the program ended with a failure or a non-zero `exit`. Set before the `atEnd` callbacks run. */
  hasFailed = false;
  /** Runs after every `atEnd` callback. */
  beforeExit: (() => MaybePromise<void>) | undefined = undefined;
  /** Set once the script imports JavaScript. Returns whether it has handled an exception that nothing caught. */
  handleUncaught: ((thrown: unknown) => boolean) | undefined = undefined;
  /** The exception for which `handleUncaught` cancelled the run. It is reported instead of the cancellation. */
  uncaughtOutcome: Failure | Exit | undefined = undefined;
  private yieldRequestCount = 0;
  private endCallbacks: (() => MaybePromise<unknown>)[] = [];

  constructor(readonly options: RunOptions) {
    this.args = options.args ?? [];
    this.scriptPath = options.scriptPath;
    this.recursionLimit = options.recursionLimit ?? 1024;
    this.loader = options.loader;
  }

  /** Sets `mustYield` until the returned callback is called, which must happen exactly once. */
  requireYielding(): () => void {
    this.yieldRequestCount++;
    this.mustYield = true;
    return () => {
      this.mustYield = --this.yieldRequestCount > 0;
    };
  }

  /**
   * Registers `callback` to be called and awaited at the end of the run, after every task is cancelled.
   * Callbacks run in reverse order. Call the result to unregister it.
   */
  atEnd(callback: () => MaybePromise<unknown>): () => void {
    this.endCallbacks.push(callback);
    return () => void (this.endCallbacks = this.endCallbacks.filter((other) => other !== callback));
  }

  end(): MaybePromise<void> {
    this.root.cancel('cancelled');
    return this.runEndCallbacks();
  }

  private runEndCallbacks(): MaybePromise<void> {
    const callback = this.endCallbacks.pop();
    if (callback) return andThen(callback(), () => this.runEndCallbacks());
    if (this.nullDevice !== undefined) fs.closeSync(this.nullDevice);
    return andThen(this.beforeExit?.(), () => this.backend?.close?.());
  }
}
