import { createSite } from '../../../runtime/base/site.ts';

export const at = createSite({ path: 'test.ral', text: '' }, 0, 0);

export const PROPERTY_OPTIONS = { seed: 1, numRuns: 200 };

/** Returns the result of `action`, or the message of the failure that it throws. */
export function getResultOrMessage(action: () => unknown) {
  try {
    return action();
  } catch (failure) {
    return failure.message;
  }
}
