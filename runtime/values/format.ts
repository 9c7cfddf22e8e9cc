import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { listToArray, isList } from './list.ts';
import { lookupKey, getSortedKeys } from './map.ts';
import { Boxed, Float, getKind, Opaque, Variant, type RalMap, type Value } from './value.ts';

const MAX_QUOTED_LENGTH = 60;

/** How a message names each use of a value as text. */
export const TEXT_USAGES = {
  string: 'as part of a string',
  redirect: 'as the target of a redirect',
} as const;

/** The hint for every error that rejects Unit because its text is empty. */
export const UNIT_HINT =
  'Unit (`null` in JSON) is a missing value: test for it with `equal $value unit`, or write `!{str $value}` if an empty string is intended';

/** Converts any value to text. Nothing is quoted or escaped. */
export function formatValue(value: Value): string {
  return typeof value === 'string' ? value : (tryFormatScalar(value) ?? formatStructure(value));
}

/** Formats `value` for string interpolation, which accepts only a String, a number or a Bool. */
export function formatInterpolation(value: Value, at: Site): string {
  return typeof value === 'string' ? value : formatScalar(value, TEXT_USAGES.string, at);
}

/** Formats `value` as the file name of a redirect. It accepts the same kinds as string interpolation. */
export function formatRedirectTarget(value: Value, at: Site): string {
  return formatScalar(value, TEXT_USAGES.redirect, at);
}

/** Formats the kind of `value` and its truncated text, for an error message. */
export function formatKindAndText(value: Value): string {
  const text = truncateText(formatValue(value));
  return `${getKind(value)} '${text}'`;
}

/** Shortens `text` for an error message. */
export function truncateText(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text;
}

function formatScalar(value: Value, usage: string, at: Site): string {
  const text = value === null ? undefined : tryFormatScalar(value);
  if (text !== undefined) return text;
  throw new Failure(`cannot use ${getKind(value)} ${usage}`, at, {
    hint: value === null ? UNIT_HINT : 'select a part of the value, or convert it with !{str $value}',
  });
}

function tryFormatScalar(value: Value): string | undefined {
  if (typeof value !== 'object') return `${value}`;
  if (value === null) return '';
  if (value instanceof Boxed && value.sourceText !== undefined) return value.sourceText;
  return value instanceof Float ? formatFloatPositional(value.value) : undefined;
}

/** Formats `value` with JavaScript's shortest round-trip digits, in positional notation without an exponent. */
function formatFloatPositional(value: number): string {
  if (value < 0 || Object.is(value, -0)) return `-${formatFloatPositional(-value)}`;
  const text = `${value}`;
  const exponentIndex = text.indexOf('e');
  if (exponentIndex < 0) return text;
  const digits = text.slice(0, exponentIndex).replace('.', '');
  const exponent = Number(text.slice(exponentIndex + 1));
  return exponent > 0 ? digits.padEnd(exponent + 1, '0') : `0.${'0'.repeat(-exponent - 1)}${digits}`;
}

/** Uses an explicit stack, because values can nest deeper than the call stack. */
function formatStructure(root: Value): string {
  const fragments: string[] = [];
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop() as Value;
    fragments.push(tryFormatScalar(value) ?? formatOpening(value, pending));
  }
  return fragments.join('');
}

/**
 * Returns the first fragment of the text of `value`, and pushes the remainder onto `pending` in reverse
 * order.
 */
function formatOpening(value: Value, pending: Value[]): string {
  if (value instanceof Opaque) return value.describe();
  if (value instanceof Uint8Array)
    return Buffer.from(value.buffer, value.byteOffset, value.length).toString();
  if (value instanceof Variant) {
    if (value.payload !== undefined) pending.push(value.payload, ' ');
    return `\`${value.tag}`;
  }
  const keys = isList(value) ? undefined : getSortedKeys(value as RalMap);
  const items = isList(value)
    ? listToArray(value)
    : keys!.map((key) => lookupKey(value as RalMap, key) as Value);
  pending.push(keys?.length === 0 ? ':]' : ']');
  for (let index = items.length - 1; index >= 0; index--) {
    pending.push(items[index] as Value);
    if (keys) pending.push(': ', keys[index]!);
    if (index > 0) pending.push(', ');
  }
  return '[';
}
