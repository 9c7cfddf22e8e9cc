import { getMonotonicTime, MAX_TIMER_DELAY_MS } from '../../os/timers.ts';
import { waitForDelay } from '../delay.ts';
import type { Call } from './call.ts';
import { SLEEP } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';

const DURATION = /^(\d+(?:\.\d*)?|\.\d+)([smhd]?)$/;
const MILLISECONDS_BY_UNIT: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5 };

export const getSleepUtility = /* @__PURE__ */ defineUtility(SLEEP, (call) => {
  const duration = call.operands.reduce((sum, operand) => sum + parseDuration(operand), 0);
  if (call.operands.length === 0 || duration > MAX_TIMER_DELAY_MS) decline();
  return waitUntil(call, getMonotonicTime() + duration);
});

function parseDuration(operand: string): number {
  const [, number, unit] = DURATION.exec(operand) ?? decline();
  return Number(number) * MILLISECONDS_BY_UNIT[unit || 's']!;
}

/** A timer may fire early, so the clock decides. Even `sleep 0` lets workers run. */
async function waitUntil({ cx, at }: Call, deadline: number): Promise<number> {
  do await waitForDelay(cx, Math.max(0, Math.ceil(deadline - getMonotonicTime())), at);
  while (getMonotonicTime() < deadline);
  return 0;
}
