import type { Exit, Failure } from '../base/failure.ts';
import type { MaybePromise } from '../base/maybe-promise.ts';
import type { Run } from './run.ts';

/** The entry points of signal handling, for the code that every program contains. */
export interface SignalHooks {
  /** Called before the program of `run` starts. */
  start(run: Run): void;
  /** See `interceptSignals`. */
  intercept(run: Run): () => MaybePromise<void>;
  /** See `exitBySignal`. */
  exit(signal: NodeJS.Signals, outcome: Failure | Exit): void;
}

declare module '../base/process-state.ts' {
  interface ProcessState {
    /** Set by `enableSignalHandling`, so it is absent in a program that neither loops nor suspends. */
    signalHooks?: SignalHooks;
  }
}
