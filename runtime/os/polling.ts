import { waitForImmediate, waitForTimeout } from './timers.ts';

/** A busy peer is usually ready within this many event-loop iterations, and a timer would limit throughput. */
const IMMEDIATE_RETRY_COUNT = 32;
const MAX_POLL_INTERVAL_MS = 16;

/** The delay before polling a descriptor that was not ready in the last `retryCount` attempts. */
export function waitBeforeRetry(retryCount: number): Promise<void> {
  if (retryCount < IMMEDIATE_RETRY_COUNT) return waitForImmediate();
  return waitForTimeout(Math.min(1 + ((retryCount - IMMEDIATE_RETRY_COUNT) >> 2), MAX_POLL_INTERVAL_MS));
}
