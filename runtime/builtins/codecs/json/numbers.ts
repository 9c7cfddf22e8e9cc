import { OutOfRangeFloat, RoundedFloat } from '../../../values/decoded-numbers.ts';
import { normalizeInt } from '../../../values/numbers.ts';
import { copyString } from '../../../values/strings.ts';
import { Float, type Value } from '../../../values/value.ts';
import { MAX_NUMBER_LENGTH } from './validator.ts';

const INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** Converts a JSON number token without losing digits. */
export function parseNumber(token: string): Value {
  if (token.length > MAX_NUMBER_LENGTH) throw new RangeError('number too long');
  if (INTEGER.test(token)) return normalizeInt(BigInt(token));
  const value = Number(token);
  if (!Number.isFinite(value)) return new OutOfRangeFloat(copyString(token));
  const isExact = getSignificantDigits(`${value}`) === getSignificantDigits(token);
  return isExact ? new Float(value) : new RoundedFloat(value, copyString(token));
}

/** True if `token` is the shortest text of a double that is not an integer, as most programs write one. */
export function isShortestFraction(token: string): boolean {
  const value = Number(token);
  // Unlike a template, `JSON.stringify` bypasses V8's number cache, which keeps each string in the old generation.
  return !Number.isInteger(value) && JSON.stringify(value) === token;
}

function getSignificantDigits(decimal: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(decimal.replace(/\.|e.*/gi, ''))?.[0] ?? '';
}

/** Always with a point or an exponent, so that it is read back as a Float. */
export function formatFloat(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (magnitude < 1e-5 || magnitude >= 1e16) return value.toExponential();
  return Number.isInteger(value) ? `${value}.0` : `${value}`;
}
