import { getErrorCode } from './descriptors.ts';

/**
 * Returns the result of `operation`, or undefined if it throws an error with a `code`. Rethrows other errors.
 */
export function trySystemCall<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (getErrorCode(error) === undefined) throw error;
    return undefined;
  }
}
