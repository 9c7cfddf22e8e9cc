/**
 * A value, or a promise of it. Code that runs ral code returns a promise only if it had to suspend, so one
 * implementation serves both synchronous and asynchronous callers.
 */
export type MaybePromise<T> = T | Promise<T>;

export function andThen<T, R>(result: MaybePromise<T>, next: (value: T) => MaybePromise<R>): MaybePromise<R> {
  return result instanceof Promise ? result.then(next) : next(result);
}

/** `try` and `catch` for a `MaybePromise`. An exception from `onFulfilled` is not caught. */
export function whenSettled<T, R>(
  compute: () => MaybePromise<T>,
  onFulfilled: (value: T) => MaybePromise<R>,
  onRejected: (thrown: unknown) => MaybePromise<R>,
): MaybePromise<R> {
  let result: MaybePromise<T>;
  try {
    result = compute();
  } catch (thrown) {
    return onRejected(thrown);
  }
  return result instanceof Promise ? result.then(onFulfilled, onRejected) : onFulfilled(result);
}
