import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { sliceCharacters } from '../../values/characters.ts';
import { expectListItems, expectInt, expectString } from '../../values/expect.ts';
import { formatValue, UNIT_HINT } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';

export function upper(text: Value, at: Site): string {
  return expectString(text, at).toUpperCase();
}

export function lower(text: Value, at: Site): string {
  return expectString(text, at).toLowerCase();
}

export function slice(subject: Value, start: Value, count: Value, at: Site): string {
  const text = expectString(subject, at);
  return sliceCharacters(
    text,
    expectNonNegative('start', start, at),
    expectNonNegative('count', count, at),
    at,
  );
}

function expectNonNegative(parameterName: string, value: Value, at: Site): number {
  const integer = Number(expectInt(value, at));
  if (integer < 0)
    throw createBuiltinFailure(at, `expected ${parameterName} >= 0, got ${formatValue(value)}`);
  return integer;
}

export function intercalate(separator: Value, items: Value, at: Site): string {
  const values = expectListItems(items, at);
  const unitIndex = values.indexOf(null);
  if (unitIndex >= 0)
    throw createBuiltinFailure(at, `the item at index ${unitIndex} is Unit`, { hint: UNIT_HINT });
  const texts = values.every((item) => typeof item === 'string') ? values : values.map(formatValue);
  return texts.join(expectString(separator, at));
}
