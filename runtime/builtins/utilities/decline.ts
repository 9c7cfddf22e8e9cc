import { getErrorCode } from '../../os/descriptors.ts';

const DECLINED = /* @__PURE__ */ Symbol('declined');

/** Leaves the call, or its remaining operands, to the system's program. They must have had no effect yet. */
export function decline(): never {
  throw DECLINED;
}

/** A failed system call declines too, so that the system's program reports the error. */
export function isDeclined(thrown: unknown): boolean {
  return thrown === DECLINED || getErrorCode(thrown) !== undefined;
}

/** Returns the result of `action`, or undefined if it declines. */
export function tryInProcess<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (thrown) {
    if (!isDeclined(thrown)) throw thrown;
    return undefined;
  }
}
