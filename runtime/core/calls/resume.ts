/** The slow path of resumable functions, which run synchronously until a call returns a promise. */

/** When called again with its saved results, it skips the completed steps and continues. */
type Resumable = (...state: unknown[]) => unknown;

class Suspension {
  constructor(readonly state: unknown[]) {}
}

/**
 * `state` contains the arguments with which to resume `code`, one of which is a promise. If `isResumed`, they
 * are returned to the active `resumeFunction`: a promise chain that grew with each iteration of an infinite
 * loop would leak memory.
 */
export function suspendFunction(code: Resumable, isResumed: boolean | undefined, state: unknown[]): unknown {
  const suspension = new Suspension(state);
  return isResumed ? suspension : resumeFunction(code, suspension);
}

async function resumeFunction(code: Resumable, first: Suspension): Promise<unknown> {
  let outcome: unknown = first;
  while (outcome instanceof Suspension) {
    const { state } = outcome;
    const promiseIndex = state.findIndex((part) => part instanceof Promise);
    state[promiseIndex] = await state[promiseIndex];
    outcome = code(...state);
  }
  return outcome;
}
