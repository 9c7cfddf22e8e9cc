/** Records the calls that a failure leaves while it propagates, so that a call that succeeds records nothing. */
import { Failure, toOutcome, updateFailure, type CallStack } from './failure.ts';
import type { MaybePromise } from './maybe-promise.ts';
import type { Site } from './site.ts';
import { formatFrames, listFrames } from './stack-frames.ts';

/** Immutable, because one failure can be thrown twice, as by two `await`s of one worker. */
class LinkedCallStack implements CallStack {
  constructor(
    private readonly outermost: Site,
    private readonly inner: LinkedCallStack | undefined,
  ) {}

  listSites(): Site[] {
    const sites = [this.outermost];
    for (let stack = this.inner; stack; stack = stack.inner) sites.push(stack.outermost);
    return sites.reverse();
  }

  mapSites(transform: (site: Site) => Site): CallStack | undefined {
    return this.listSites().reduce<LinkedCallStack | undefined>(
      (inner, site) => new LinkedCallStack(transform(site), inner),
      undefined,
    );
  }

  format(origin: Site | undefined): string | undefined {
    const frames = listFrames(origin, this);
    return frames.length > (origin?.file.text ? 1 : 0) ? formatFrames(frames) : undefined;
  }
}

/** Returns what to rethrow when `thrown` leaves the call at `at`. */
export function addFrame<Thrown>(thrown: Thrown, at: Site): Thrown | Failure {
  // A `RangeError` is a V8 limit, for which the frames are the only source location.
  const failure = thrown instanceof RangeError ? toOutcome(thrown) : thrown;
  if (!(failure instanceof Failure)) return thrown;
  const callStack = new LinkedCallStack(at, failure.callStack as LinkedCallStack | undefined);
  if (failure.constructor !== Failure) return updateFailure(failure, { callStack });
  // The constructor copies several times faster than `updateFailure`, which a caught failure would notice.
  return Object.assign(new Failure(failure.message, failure.at, failure), { callStack });
}

/** Applies `addFrame` to the rejection of `result`, if that is a promise. */
export function addFrameOnRejection<T>(result: MaybePromise<T>, at: Site): MaybePromise<T> {
  return result instanceof Promise ? catchWithFrame(result, at) : result;
}

/** Separate from its caller, where the closure would cost an allocation for every result. */
function catchWithFrame<T>(promise: Promise<T>, at: Site): Promise<T> {
  return promise.catch((thrown: unknown) => {
    throw addFrame(thrown, at);
  });
}

/** Calls `callee` with `args`, and adds the frame `at` to its failure. */
export function callAt<Args extends unknown[], T>(
  at: Site,
  callee: (...args: Args) => MaybePromise<T>,
  ...args: Args
): MaybePromise<T> {
  try {
    return addFrameOnRejection(callee(...args), at);
  } catch (thrown) {
    throw addFrame(thrown, at);
  }
}
