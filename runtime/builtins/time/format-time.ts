import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectInt, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { compileTimePattern, type Formatter } from './strftime.ts';
import { getTimeZone } from './zones.ts';

/** The first and last millisecond of the years 1 to 9999, in UTC. */
const MIN_TIME = -62_135_596_800_000;
const MAX_TIME = 253_402_300_799_999;

const MAX_CACHED_PATTERNS = 64;
const formattersByPattern = /* @__PURE__ */ new Map<string, Formatter>();

export function formatTime(cx: Context, pattern: Value, milliseconds: Value, at: Site): string {
  const format = getFormatter(expectString(pattern, at), at);
  const time = expectInt(milliseconds, at);
  if (typeof time === 'bigint' || time < MIN_TIME || time > MAX_TIME)
    throw createBuiltinFailure(at, `expected milliseconds within the years 1 to 9999, got ${time}`);
  const zone = getTimeZone(cx, at);
  const offset = zone.getOffset(time);
  return format({ time, date: new Date(time + offset * 1000), offset, zone });
}

function getFormatter(pattern: string, at: Site): Formatter {
  let formatter = formattersByPattern.get(pattern);
  if (!formatter) {
    if (formattersByPattern.size >= MAX_CACHED_PATTERNS) formattersByPattern.clear();
    formattersByPattern.set(pattern, (formatter = compileTimePattern(pattern, at)));
  }
  return formatter;
}
