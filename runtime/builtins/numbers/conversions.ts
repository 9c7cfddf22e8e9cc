import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectFloat, expectInt, createKindFailure } from '../../values/expect.ts';
import { fitsInt, isInt, normalizeInt, getNumericValue, rejectOutOfRange } from '../../values/numbers.ts';
import { formatValue } from '../../values/format.ts';
import { Float, type Int, type Value } from '../../values/value.ts';

const SAFE_INTEGER = /^[+-]?\d{1,15}$/;
const INTEGER = /^\p{White_Space}*([+-]?)0*([1-9]\d*|0)\p{White_Space}*$/u;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MAX_INT_DIGITS = 19;
const INT_OVERFLOW = 'it does not fit 64 bits';
const MAX_DECIMAL_PLACES = 308;

export function toText(value: Value): string {
  return formatValue(value);
}

export function toInt(value: Value, at: Site): Int {
  if (typeof value === 'string')
    return SAFE_INTEGER.test(value) ? Number(value) + 0 : parseInteger(value, at);
  rejectOutOfRange(value, at);
  if (isInt(value)) return value;
  if (!(value instanceof Float)) throw createKindFailure('a number or a String', value, at);
  if (Number.isInteger(value.value)) return convertIntegralFloat(value.value, at);
  throw createIntFailure(formatValue(value), 'it has a fractional part; use floor, ceil or trunc', at);
}

function createIntFailure(input: string, reason: string, at: Site): Failure {
  return createBuiltinFailure(at, `cannot convert ${input} to an Int: ${reason}`);
}

function parseInteger(text: string, at: Site): Int {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) throw createIntFailure(`'${text}'`, 'expected decimal digits', at);
  const integer = digits.length > MAX_INT_DIGITS ? undefined : BigInt(sign + digits);
  if (integer !== undefined && fitsInt(integer)) return normalizeInt(integer);
  throw createIntFailure(`'${text}'`, INT_OVERFLOW, at);
}

function convertIntegralFloat(integral: number, at: Site): Int {
  if (Number.isSafeInteger(integral)) return integral + 0;
  if (fitsInt(BigInt(integral))) return BigInt(integral);
  throw createIntFailure(String(integral), INT_OVERFLOW, at);
}

export function toFloat(value: Value, at: Site): Float {
  rejectOutOfRange(value, at);
  const number = typeof value === 'string' ? parseDecimal(value, at) : getNumericValue(value);
  if (number === undefined) throw createKindFailure('a number or a String', value, at);
  return new Float(number);
}

function parseDecimal(text: string, at: Site): number {
  const isDecimal = DECIMAL.test(text);
  const number = Number(text);
  if (isDecimal && Number.isFinite(number)) return number;
  const reason = isDecimal ? 'its magnitude is too large' : 'expected a decimal number';
  throw createBuiltinFailure(at, `cannot convert '${text}' to a Float: ${reason}`);
}

const powersOfTen: number[] = [];

export function round(subject: Value, places: Value, at: Site): Float {
  const x = expectFloat(subject, at);
  const count = Number(expectInt(places, at));
  if (count < 0 || count > MAX_DECIMAL_PLACES) {
    throw createBuiltinFailure(
      at,
      `places must be from 0 to ${MAX_DECIMAL_PLACES}, got ${formatValue(places)}`,
    );
  }
  // `10 ** count` is not always the nearest double.
  const scale = (powersOfTen[count] ??= Number(`1e${count}`));
  const rounded = (Math.sign(x) * Math.round(Math.abs(x) * scale)) / scale;
  if (Number.isFinite(rounded)) return new Float(rounded);
  throw createBuiltinFailure(at, `scaling ${x} to ${count} places overflows a Float`);
}

export function floor(x: Value, at: Site): Int {
  return convertIntegralFloat(Math.floor(expectFloat(x, at)), at);
}

export function ceil(x: Value, at: Site): Int {
  return convertIntegralFloat(Math.ceil(expectFloat(x, at)), at);
}

export function trunc(x: Value, at: Site): Int {
  return convertIntegralFloat(Math.trunc(expectFloat(x, at)), at);
}
