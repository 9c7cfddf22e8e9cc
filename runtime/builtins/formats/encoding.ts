import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getVariantFields } from '../../values/encoded-variant.ts';
import { Boxed, Float, getKind, Variant, type Value } from '../../values/value.ts';
import { formatFloat } from '../codecs/json/numbers.ts';
import { DEPTH_LIMIT } from '../codecs/json/validator.ts';

/** The keys and indexes from the root to the value that is being encoded. */
export type Path = (string | number)[];

export function replaceVariant(value: Value): Value {
  return value instanceof Variant ? getVariantFields(value) : value;
}

/** Returns undefined unless `value` is a Bool, an Int or a Float. */
export function formatLiteral(value: Value): string | undefined {
  if (value instanceof Boxed)
    return value.sourceText ?? (value instanceof Float ? formatFloat(value.value) : undefined);
  return typeof value === 'object' || typeof value === 'string' ? undefined : `${value}`;
}

/** Fails if a collection at `path` is deeper than the decoders accept. */
export function checkDepth(path: Path, at: Site): void {
  if (path.length >= DEPTH_LIMIT)
    throw createBuiltinFailure(at, `the value has more than ${DEPTH_LIMIT} nested levels`);
}

export function createUnencodableFailure(value: Value, path: Path, at: Site, hint?: string): Failure {
  const segments = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const location = path.length === 0 ? '' : ` at ${segments.join('')}`;
  return createBuiltinFailure(at, `cannot encode a value of kind ${getKind(value)}${location}`, { hint });
}
