import type { Value } from '../../../values/value.ts';
import type { Source } from '../source.ts';

type Library = typeof import('js-yaml');

export const TAG_PREFIX = 'tag:yaml.org,2002:';

/** The types that the YAML 1.2 core schema tries for a plain scalar, in order. */
const IMPLICIT_TYPES = ['int', 'float', 'bool', 'null'] as const;
export const SCALAR_TYPES = ['int', 'float', 'bool', 'null', 'binary', 'str'] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];

/** Resolves a scalar that has neither quotes nor a tag. */
export function resolvePlainScalar(yaml: Library, source: Source, text: string, offset: number): Value {
  if (/^[^-+.\d~tfn]/i.test(text)) return text;
  for (const type of IMPLICIT_TYPES) {
    const value = resolveScalar(yaml, source, type, text, offset);
    if (value !== undefined) return value;
  }
  return text;
}

/** Returns undefined if `text` is not of `type`. The library's own tags would round numbers to doubles. */
export function resolveScalar(
  yaml: Library,
  source: Source,
  type: ScalarType,
  text: string,
  offset: number,
): Value | undefined {
  if (type === 'str') return text;
  if (type === 'int') return yaml.intCoreTag.checkPattern(text) ? source.parseInt(text, offset) : undefined;
  if (type === 'float')
    return yaml.floatCoreTag.checkPattern(text) ? source.parseFloat(text, offset) : undefined;
  const tag = type === 'bool' ? yaml.boolCoreTag : type === 'null' ? yaml.nullCoreTag : yaml.binaryTag;
  const value = tag.resolve(text, false, tag.tagName);
  return value === yaml.NOT_RESOLVED ? undefined : value;
}

/**
 * Text that some reader resolves to a number, a Bool or null. Beyond the YAML 1.1 and 1.2 schemas, Go's
 * readers accept `0X1F` and `1_e3`, and Ruby's accepts `1,000` and `yEs`.
 */
export const NON_STRING_SCALAR =
  /^(?:[-+]?(?:0[box][\da-f_]+|(?:\d[\d_,]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[-+_\d]+)?)|y|n|yes|no|on|off|true|false|null|~)$/i;
