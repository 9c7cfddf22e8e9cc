/** The map with `tag` and `payload` that represents a variant in JSON, YAML and TOML. */
import { getMapSize, isMap, lookupKey } from './map.ts';
import { Variant, type Fields, type Value } from './value.ts';

export function getVariantFields({ tag, payload }: Variant): Fields {
  return payload === undefined ? { tag } : { payload, tag };
}

/** Accepts a variant, or the map with `tag` and `payload` that the encoders write for one. */
export function toVariant(value: Value): Variant | undefined {
  if (value instanceof Variant) return value;
  if (!isMap(value)) return undefined;
  const tag = lookupKey(value, 'tag');
  if (typeof tag !== 'string') return undefined;
  const payload = lookupKey(value, 'payload');
  return getMapSize(value) === (payload === undefined ? 1 : 2) ? new Variant(tag, payload) : undefined;
}
