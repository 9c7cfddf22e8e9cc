import type { Site } from '../base/site.ts';
import { startLongTimer } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { flushOutput } from '../io/descriptor-sink.ts';
import { createKindFailure } from '../values/expect.ts';
import { formatValue } from '../values/format.ts';
import { getKind, type Value } from '../values/value.ts';

/** Writes the buffered output, and resolves after `milliseconds`. Rejects as soon as the task is cancelled. */
export function waitForDelay({ task }: Context, milliseconds: number, at: Site): Promise<void> {
  flushOutput();
  let cancelTimer!: () => void;
  const elapsed = new Promise<void>((resolve) => (cancelTimer = startLongTimer(resolve, milliseconds)));
  return task.wait(elapsed, at).finally(cancelTimer);
}

/** Converts `seconds`, which must be an Int or a Float, to milliseconds. */
export function expectMilliseconds(seconds: Value, at: Site): number {
  if (!['Int', 'Float'].includes(getKind(seconds)))
    throw createKindFailure('a number of seconds (Int or Float)', seconds, at);
  return Number(formatValue(seconds)) * 1000;
}
