/** Chooses the calling convention of each function. */
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';

/**
 * What code knows statically of `run.mustYield`, which decides whether loops yield to the event loop.
 * In `dynamic` mode it knows nothing, so any loop that it calls may return a promise.
 */
export type YieldMode = 'never' | 'always' | 'dynamic';

/** The convention of one JavaScript function. */
export interface BodyConvention {
  /**
   * How it waits for a promise. A `synchronous` body never does, although it may return that of a tail call.
   * A `resumable` body saves the results of its steps and returns, and the runtime calls it again.
   */
  readonly kind: 'synchronous' | 'async' | 'resumable';
  readonly yieldMode: YieldMode;
  /** It calls `runCheckpoint` on entry and in each iteration. */
  readonly hasCheckpoint: boolean;
  /** Its self tail calls are the iterations of a loop. */
  readonly hasSelfLoop: boolean;
}

/** A function that is compiled twice, and tests `run.mustYield` on entry to select a variant. */
export interface VariantsConvention {
  readonly kind: 'variants';
  readonly yielding: BodyConvention;
  readonly nonYielding: BodyConvention;
  /** The non-yielding variant is a separate function, so that recursive calls skip the test. */
  readonly hasSeparateEntry: boolean;
}

export type CallingConvention = (BodyConvention | VariantsConvention) & {
  /** It may return a `TailCall`, so its callers must run a trampoline. */
  readonly isTrampolined: boolean;
};

/** The properties of a function that determine its convention. */
export interface FunctionSummary {
  readonly effects: ir.Effects;
  /** The effects that it may have to wait for. A tail call's promise is returned instead. */
  readonly nonTailEffects: ir.Effects;
  readonly isRecursive: boolean;
  /** It makes a recursive call that is not a loop iteration, other than through a builtin. */
  readonly hasRecursiveCall: boolean;
  readonly hasSelfLoop: boolean;
  readonly needsTrampoline: boolean;
  /** It has a call that first unwinds the stack, which it must wait for in every yield mode. */
  readonly unwindsStack: boolean;
  /** It is the program's entry, which has a single body. */
  readonly isEntry: boolean;
  /** It can run while `run.mustYield` is set. */
  readonly mayNeedYield: boolean;
  /** It can be resumed and rarely waits, so that resuming is faster than `async`. */
  readonly prefersResuming: boolean;
}

/** Whether a call that has `effects` may return a promise to code compiled in `yieldMode`. */
export function mayReturnPromise(effects: ir.Effects, yieldMode: YieldMode): boolean {
  return (effects & (yieldMode === 'never' ? Effect.Suspends : Effect.Suspends | Effect.Loops)) !== 0;
}

/** `callerMode` is the yield mode common to all callers of the function. */
export function chooseConvention(summary: FunctionSummary, callerMode: YieldMode): CallingConvention {
  const { effects, nonTailEffects, needsTrampoline: isTrampolined } = summary;
  // A function that writes has no variants, because a burst of output sets `mustYield` during the call.
  const hasVariants =
    callerMode === 'dynamic' &&
    !summary.isEntry &&
    nonTailEffects & Effect.Loops &&
    !(effects & (Effect.Suspends | Effect.Writes));
  if (!hasVariants)
    return { ...chooseBodyConvention(summary, summary.mayNeedYield ? callerMode : 'never'), isTrampolined };
  return {
    kind: 'variants',
    yielding: chooseBodyConvention(summary, 'always'),
    nonYielding: chooseBodyConvention(summary, 'never'),
    hasSeparateEntry: summary.hasRecursiveCall,
    isTrampolined,
  };
}

function chooseBodyConvention(summary: FunctionSummary, yieldMode: YieldMode): BodyConvention {
  const { nonTailEffects, prefersResuming, unwindsStack, isRecursive, hasSelfLoop } = summary;
  let kind: BodyConvention['kind'] = unwindsStack ? 'async' : 'synchronous';
  if (mayReturnPromise(nonTailEffects, yieldMode)) kind = prefersResuming ? 'resumable' : 'async';
  return { kind, yieldMode, hasCheckpoint: isRecursive && yieldMode !== 'never', hasSelfLoop };
}
