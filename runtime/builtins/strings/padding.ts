import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { countCharacters } from '../../values/characters.ts';
import { expectInt, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

const MAX_WIDTH = 100_000_000;

export function padLeft(width: Value, subject: Value, at: Site): string {
  const text = expectString(subject, at);
  return createPadding(width, text, at) + text;
}

export function padRight(width: Value, subject: Value, at: Site): string {
  const text = expectString(subject, at);
  return text + createPadding(width, text, at);
}

function createPadding(value: Value, text: string, at: Site): string {
  const width = expectInt(value, at);
  if (width > MAX_WIDTH) throw createBuiltinFailure(at, `expected width <= ${MAX_WIDTH}, got ${width}`);
  return ' '.repeat(Math.max(Number(width) - countCharacters(text, at), 0));
}
