/**
 * The directives of GNU `date` in the C locale, over the UTC fields of a `Date`. The `strftime` package reads
 * the process's own zone and lacks ISO weeks, and `d3-time-format` lacks zones, `%F` and `%T`.
 */
import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { DAY_MS, formatOffset, type TimeZone } from './zones.ts';

export interface LocalTime {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Its UTC fields are those of the local time. */
  readonly date: Date;
  /** In seconds. */
  readonly offset: number;
  readonly zone: TimeZone;
}

export type Formatter = (local: LocalTime) => string;

type NumericField = readonly [getValue: (local: LocalTime) => number, width: number, padding?: ' '];

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
// prettier-ignore
const MONTHS = [
  'January', 'February', 'March', 'April', 'May', 'June',
  'July', 'August', 'September', 'October', 'November', 'December',
];

const NUMERIC_FIELDS: Readonly<Record<string, NumericField>> = {
  C: [({ date }) => Math.floor(date.getUTCFullYear() / 100), 2],
  Y: [({ date }) => date.getUTCFullYear(), 4],
  y: [({ date }) => date.getUTCFullYear() % 100, 2],
  q: [({ date }) => Math.floor(date.getUTCMonth() / 3) + 1, 1],
  m: [({ date }) => date.getUTCMonth() + 1, 2],
  d: [({ date }) => date.getUTCDate(), 2],
  e: [({ date }) => date.getUTCDate(), 2, ' '],
  j: [({ date }) => getDayIndex(date) + 1, 3],
  u: [({ date }) => date.getUTCDay() || 7, 1],
  w: [({ date }) => date.getUTCDay(), 1],
  U: [({ date }) => Math.floor((getDayIndex(date) + 7 - date.getUTCDay()) / 7), 2],
  W: [({ date }) => Math.floor((getDayIndex(date) + 8 - (date.getUTCDay() || 7)) / 7), 2],
  G: [({ date }) => getThursday(date).getUTCFullYear(), 4],
  g: [({ date }) => getThursday(date).getUTCFullYear() % 100, 2],
  V: [({ date }) => Math.floor(getDayIndex(getThursday(date)) / 7) + 1, 2],
  H: [({ date }) => date.getUTCHours(), 2],
  k: [({ date }) => date.getUTCHours(), 2, ' '],
  I: [({ date }) => date.getUTCHours() % 12 || 12, 2],
  l: [({ date }) => date.getUTCHours() % 12 || 12, 2, ' '],
  M: [({ date }) => date.getUTCMinutes(), 2],
  S: [({ date }) => date.getUTCSeconds(), 2],
};

const TEXT_FIELDS: Readonly<Record<string, Formatter>> = {
  A: ({ date }) => WEEKDAYS[date.getUTCDay()]!,
  a: ({ date }) => WEEKDAYS[date.getUTCDay()]!.slice(0, 3),
  B: ({ date }) => MONTHS[date.getUTCMonth()]!,
  b: ({ date }) => MONTHS[date.getUTCMonth()]!.slice(0, 3),
  p: ({ date }) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  Z: ({ zone, time, offset }) =>
    zone.findAbbreviation(time) ?? formatOffset(offset).replace(/(:00)+$|:/g, ''),
};

/** These take no flag or width. */
const FIXED_FIELDS: Readonly<Record<string, Formatter>> = {
  s: ({ time }) => String(Math.floor(time / 1000)),
  P: ({ date }) => (date.getUTCHours() < 12 ? 'am' : 'pm'),
  z: ({ offset }) => formatOffset(offset).slice(0, 6).replace(':', ''),
  ':z': ({ offset }) => formatOffset(offset).slice(0, 6),
  '::z': ({ offset }) => formatOffset(offset),
  n: () => '\n',
  t: () => '\t',
  '%': () => '%',
};

const COMPOSITE_PATTERNS: Readonly<Record<string, string>> = {
  c: '%a %b %e %T %-Y',
  D: '%m/%d/%y',
  F: '%Y-%m-%d',
  h: '%b',
  R: '%H:%M',
  r: '%I:%M:%S %p',
  T: '%H:%M:%S',
  X: '%T',
  x: '%D',
};

export function compileTimePattern(pattern: string, at: Site): Formatter {
  const formatters = Array.from(pattern.matchAll(/%([-_0^]?)(\d{0,2})(:*[^]?)|[^%]+/gu), (match) => {
    const [text, flag = '', width = '', name] = match;
    const formatter = name === undefined ? () => text : compileDirective(flag, width, name, at);
    if (formatter) return formatter;
    throw createBuiltinFailure(at, `unsupported directive '${text}'`, {
      hint: 'write %% for a percent sign',
    });
  });
  return (local) => {
    let text = '';
    for (const formatter of formatters) text += formatter(local);
    return text;
  };
}

function compileDirective(flag: string, width: string, name: string, at: Site): Formatter | undefined {
  const numericField = NUMERIC_FIELDS[name];
  if (numericField) {
    const [getValue, defaultWidth, defaultPadding = '0'] = numericField;
    const format: Formatter = (local) => String(getValue(local));
    return addPadding(format, flag, Number(width || defaultWidth), defaultPadding);
  }
  const formatText = TEXT_FIELDS[name];
  if (formatText) {
    const format: Formatter = flag === '^' ? (local) => formatText(local).toUpperCase() : formatText;
    return addPadding(format, flag, Number(width), ' ');
  }
  if (flag) return undefined;
  if (name === 'N') return ({ date }) => formatFraction(date, Number(width || 9));
  if (width) return undefined;
  const composite = COMPOSITE_PATTERNS[name];
  return composite ? compileTimePattern(composite, at) : FIXED_FIELDS[name];
}

function addPadding(format: Formatter, flag: string, width: number, defaultPadding: string): Formatter {
  if (flag === '-') return format;
  const padding = flag === '_' ? ' ' : flag === '0' ? '0' : defaultPadding;
  return (local) => format(local).padStart(width, padding);
}

function formatFraction(date: Date, digitCount: number): string {
  return String(date.getUTCMilliseconds()).padStart(3, '0').padEnd(digitCount, '0').slice(0, digitCount);
}

/** Returns the number of whole days since the start of the year. */
function getDayIndex(date: Date): number {
  return (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MS;
}

/** An ISO week belongs to the year of its Thursday. */
function getThursday(date: Date): Date {
  return new Date(date.getTime() + (4 - (date.getUTCDay() || 7)) * DAY_MS);
}
