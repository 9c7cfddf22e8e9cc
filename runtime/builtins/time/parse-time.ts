import { createBuiltinFailure } from '../../base/failure.ts';
import { memoize } from '../../base/memoize.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import loadTemporal from './load-temporal.ts';
import { getTimeZone } from './zones.ts';

const MAX_TEXT_LENGTH = 200;
const FORMAT_HINT = 'expected ISO 8601, such as 2024-03-09, 2024-03-09T14:30 or 2024-03-09T14:30:00+01:00';

const getTemporal = /* @__PURE__ */ memoize(() => loadTemporal().Temporal);

export function parseTime(cx: Context, value: Value, at: Site): number {
  const text = expectString(value, at).trim();
  if (text.length > MAX_TEXT_LENGTH)
    throw createBuiltinFailure(at, `the text is longer than ${MAX_TEXT_LENGTH} characters`, {
      hint: FORMAT_HINT,
    });
  const { Instant, ZonedDateTime } = getTemporal();
  try {
    if (text.endsWith(']')) return ZonedDateTime.from(text).epochMilliseconds;
    // git and `stat` write a space before the offset.
    if (/[T ]\d.*[Z+-]/i.test(text)) return Instant.from(text.replace(/ (?=[+-])/, '')).epochMilliseconds;
    return ZonedDateTime.from(`${text}[${getTimeZone(cx, at).id}]`).epochMilliseconds;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const reason = error.message.startsWith('Cannot parse') ? '' : `: ${error.message}`;
    throw createBuiltinFailure(at, `'${text}' is not a valid time${reason}`, { hint: FORMAT_HINT });
  }
}
