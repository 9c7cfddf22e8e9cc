/** Time zones, from the `TZ` of a script's environment and the zone data of Node's `Intl`. */
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getVariable } from '../../core/environment.ts';
import { fs } from '../../os/descriptors.ts';
import { trySystemCall } from '../../os/errors.ts';

export interface TimeZone {
  /** An IANA name or an offset, as Temporal accepts. */
  readonly id: string;
  /** Returns the seconds by which local time is ahead of UTC at `time`. */
  getOffset(time: number): number;
  findAbbreviation(time: number): string | undefined;
}

export const DAY_MS = 86_400_000;

const SYSTEM_ZONE_FILE = '/etc/localtime';

/** `Intl` knows a zone's abbreviation only in the locales that use it. */
const ABBREVIATION_LOCALES = ['en-US', 'en-GB', 'en-AU', 'en-IN', 'en-CA', 'en-ZA', 'en-HK', 'ja', 'id'];

/** `Intl` also accepts offsets and Java's three-letter names, by which `BST` is Bangladesh. */
const NON_IANA_NAME = /^(?![a-z])|^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)[a-z]{3}$/i;

/** POSIX's form without daylight saving time, such as `JST-9`. Its offset is positive west of Greenwich. */
const FIXED_OFFSET = /^(?:([A-Za-z]{3,})|<([\w+-]{3,})>)([+-]?)([01]?\d|2[0-3])(?::([0-5]\d))?$/;

const zonesBySetting = /* @__PURE__ */ new Map<string, TimeZone>();

export function getTimeZone(cx: Context, at: Site): TimeZone {
  const setting = getVariable(cx, 'TZ') ?? SYSTEM_ZONE_FILE;
  let zone = zonesBySetting.get(setting);
  if (zone) return zone;
  zone = createZone(getZoneName(setting.replace(/^:/, '')));
  if (!zone) {
    throw createBuiltinFailure(at, `unknown time zone '${setting}'`, {
      hint: 'set TZ to an IANA name, such as Europe/Paris or UTC',
    });
  }
  zonesBySetting.set(setting, zone);
  return zone;
}

function getZoneName(setting: string): string {
  const path = setting === SYSTEM_ZONE_FILE ? getSystemZone() : setting;
  return path.replace(/^\/.*\/zoneinfo[^/]*\/(posix\/)?/, '') || 'UTC';
}

/** Returns a name or a path. The default zone of `Intl` is the system's only if the process has no `TZ`. */
function getSystemZone(): string {
  const path = trySystemCall(() => fs.realpathSync.native(SYSTEM_ZONE_FILE)) ?? 'UTC';
  if (path === 'UTC' || path.includes('/zoneinfo') || process.env.TZ !== undefined) return path;
  return new Intl.DateTimeFormat().resolvedOptions().timeZone || path;
}

function createZone(name: string): TimeZone | undefined {
  // The first use of `Intl` takes milliseconds.
  if (name === 'UTC' || name === 'Etc/UTC') return createFixedZone('UTC', 0);
  const [, abbreviation, quoted, sign, hours, minutes = 0] = FIXED_OFFSET.exec(name) ?? [];
  if (hours === undefined) return NON_IANA_NAME.test(name) ? undefined : createNamedZone(name);
  const offset = Number(hours) * 3600 + Number(minutes) * 60;
  return createFixedZone(abbreviation ?? quoted!, sign === '-' ? offset : -offset);
}

function createFixedZone(abbreviation: string, offset: number): TimeZone {
  const id = formatOffset(offset).slice(0, 6);
  return { id, getOffset: () => offset, findAbbreviation: () => abbreviation };
}

function createNamedZone(timeZone: string): TimeZone | undefined {
  let offsetFormat: Intl.DateTimeFormat;
  try {
    offsetFormat = new Intl.DateTimeFormat('en-US', {
      timeZone,
      timeZoneName: 'longOffset',
      year: 'numeric',
    });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  const nameFormats: Intl.DateTimeFormat[] = [];
  return {
    id: timeZone,
    getOffset: cacheOffsetByDay((time) => parseOffset(offsetFormat.format(time))),
    findAbbreviation(time) {
      for (const [index, locale] of ABBREVIATION_LOCALES.entries()) {
        nameFormats[index] ??= new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'short' });
        const name = /[A-Z]{3,5}$/.exec(nameFormats[index].format(time))?.[0];
        if (name) return name;
      }
      return undefined;
    },
  };
}

/** Returns the offset, in seconds, in a `text` that `Intl` has formatted with `longOffset`. */
function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+\u2212-])(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
  const offset = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return sign === '+' ? offset : -offset;
}

/**
 * Caches `getOffset` for consecutive calls within one UTC day. No zone has two transitions in a day, so an
 * offset that is the same at both ends of the day applies to all of it.
 */
function cacheOffsetByDay(getOffset: TimeZone['getOffset']): TimeZone['getOffset'] {
  let lastDayStart: number | undefined;
  let dayOffsets: readonly [first: number, last: number] | undefined;
  return (time) => {
    const dayStart = Math.floor(time / DAY_MS) * DAY_MS;
    if (dayStart !== lastDayStart) {
      lastDayStart = dayStart;
      dayOffsets = undefined;
      return getOffset(time);
    }
    dayOffsets ??= [getOffset(dayStart), getOffset(dayStart + DAY_MS - 1)];
    return dayOffsets[0] === dayOffsets[1] ? dayOffsets[0] : getOffset(time);
  };
}

/** Formats an `offset` in seconds as `+hh:mm:ss`. */
export function formatOffset(offset: number): string {
  return (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * 1000).toISOString().slice(11, 19);
}
