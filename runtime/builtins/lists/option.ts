import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { formatKindAndText } from '../../values/format.ts';
import { Variant, type Value } from '../../values/value.ts';

export function optionOr(fallback: Value, option: Value, at: Site): Value {
  if (option instanceof Variant && option.tag === 'just') return option.payload ?? null;
  if (option instanceof Variant && option.tag === 'none') return fallback;
  throw createBuiltinFailure(at, `expected \`just or \`none, got ${formatKindAndText(option)}`);
}
