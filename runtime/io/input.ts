import type { MaybePromise } from '../base/maybe-promise.ts';
import { Failure } from '../base/failure.ts';
import { processState } from '../base/process-state.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription, readChunk, retryUntilReady } from '../os/descriptors.ts';
import type { Context } from '../core/context.ts';
import { flushOutput } from './descriptor-sink.ts';
import type { readWithoutBlocking } from './non-blocking-input.ts';

declare module '../base/process-state.ts' {
  interface ProcessState {
    /** Set by `enableSignalHandling`, so it is absent in a program that neither loops nor suspends. */
    readWithoutBlocking?: typeof readWithoutBlocking;
  }
}

/**
 * Reads one chunk from `descriptor`, which other processes may share. Blocks if nothing else needs the event
 * loop, and otherwise waits for readiness: a read on libuv's thread pool could not be cancelled.
 */
export function readDescriptor(
  cx: Context,
  descriptor: number,
  at: Site,
  mayBlock = true,
): MaybePromise<Uint8Array | undefined> {
  const throwReadFailure = (error: unknown): never => {
    throw error instanceof Failure
      ? error
      : new Failure(`cannot read input: ${getErrorDescription(error)}`, at);
  };
  flushOutput();
  try {
    if (!mayBlock || cx.run.mustYield || !cx.run.options.ownsProcess) {
      const pendingChunk = processState.readWithoutBlocking?.(cx, descriptor, at);
      if (pendingChunk) return pendingChunk.catch(throwReadFailure);
    }
    const chunk = retryUntilReady(() => readChunk(descriptor));
    return chunk.length > 0 ? chunk : undefined;
  } catch (error) {
    return throwReadFailure(error);
  }
}
