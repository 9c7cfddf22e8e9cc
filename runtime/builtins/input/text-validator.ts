import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { TypeDescriptor } from '../../features/validation/descriptor.ts';
import type { PathSegment } from '../../features/validation/mismatches.ts';
import { Validator } from '../../features/validation/validator.ts';
import type { Value } from '../../values/value.ts';
import { toFloat, toInt } from '../numbers/conversions.ts';

const TRUE_TEXT = /^(?:true|t|yes|y|on|1)$/i;
const FALSE_TEXT = /^(?:false|f|no|n|off|0)$/i;

/** The hint for the first pattern that matches a text that is not a number of the expected kind. */
const NUMBER_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^[+-]?\d+$/, 'it is outside the 64-bit range'],
  [/^[+-]?\d+(?:[.,]\d+)?\s?%$/, 'remove the percent sign'],
  [/\p{Sc}\s?-?\d|\d\s?\p{Sc}/u, 'remove the currency sign'],
  [
    /^[+-]?\d(?:[.,]\d+)?E\+\d+$/,
    'a spreadsheet rounds a long number in this way; format its column as text',
  ],
  [/^[+-]?[1-9]\d{0,2}(?:[,.'\u2019\s]\d{3})+(?:[.,]\d+)?$/, 'remove any thousands separator'],
];

/** Converts `text` to an Int, a Float or a Bool. Returns undefined if it is not one, or for any other `type`. */
export function parseText(text: string, type: TypeDescriptor, at: Site): Value | undefined {
  const trimmed = text.trim();
  if (type.kind === 'Bool') return TRUE_TEXT.test(trimmed) || (FALSE_TEXT.test(trimmed) ? false : undefined);
  try {
    if (type.kind === 'Int') return toInt(trimmed, at);
    return type.kind === 'Float' ? toFloat(trimmed, at) : undefined;
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}

/** Returns the likely reason why `parseText` rejected `text`. */
export function explainText(text: string, type: TypeDescriptor): string | undefined {
  if (type.kind === 'Bool') return 'write true or false';
  if (type.kind !== 'Int' && type.kind !== 'Float') return undefined;
  const trimmed = text.trim();
  if (type.kind === 'Float' && /^[+-]?\d+,\d+$/.test(trimmed)) return 'write a decimal point, and no comma';
  return NUMBER_HINTS.find(([pattern]) => pattern.test(trimmed))?.[1];
}

/** Validates a map of Strings. It converts text, and an empty text selects a default or `` `none ``. */
export class TextValidator extends Validator {
  protected override coerce(value: Value, type: TypeDescriptor): Value | undefined {
    return typeof value === 'string' ? parseText(value, type, this.at) : super.coerce(value, type);
  }

  protected override isNull(value: Value): boolean {
    return value === '' || value === null;
  }

  protected override formatLocation(path: readonly PathSegment[]): string {
    return path.join('.');
  }

  protected override explainMismatch(value: Value, type: TypeDescriptor): string | undefined {
    const hint = typeof value === 'string' ? explainText(value, type) : undefined;
    return hint ?? super.explainMismatch(value, type);
  }
}
