/** The messages for values that do not match their annotations. */
import { Failure } from '../../base/failure.ts';
import { findNearestName } from '../../base/nearest-name.ts';
import type { Site } from '../../base/site.ts';
import { formatValue, truncateText } from '../../values/format.ts';
import { getKind, Variant, type Value } from '../../values/value.ts';
import type { TypeDescriptor } from './descriptor.ts';
import { formatDescriptor } from './notation.ts';

/** A field name, a variant's tag with its backtick, or a list index. */
export type PathSegment = string | number;

const MAX_LISTED_MISMATCHES = 100;
const MAX_TYPE_LENGTH = 60;

/** Counts mismatches, and keeps the messages of the first `MAX_LISTED_MISMATCHES`. */
export class MismatchList {
  private readonly messages: string[] = [];
  private count = 0;

  /** Calls `createMessage` only if its result will be listed. */
  add(createMessage: () => string): void {
    if (this.count++ < MAX_LISTED_MISMATCHES) this.messages.push(createMessage());
  }

  /** `source` names the origin of the value, and prefixes each message. */
  throwIfAny(source: string | undefined, at: Site): void {
    const { count, messages } = this;
    if (count === 0) return;
    const lines = source === undefined ? messages : messages.map((message) => `${source}: ${message}`);
    if (count === 1) throw new Failure(lines[0]!, at);
    const remainder = count > lines.length ? [`and ${count - lines.length} more`] : [];
    const heading = `${count} values do not match the annotation:`;
    throw new Failure([heading, ...lines, ...remainder].join('\n  '), at);
  }
}

/** Formats `path` as jq does: `.services[2].name`. The empty path is the empty string. */
export function formatPath(path: readonly PathSegment[]): string {
  const text = path.map(formatSegment).join('');
  return text.startsWith('[') ? `.${text}` : text;
}

function formatSegment(segment: PathSegment): string {
  return typeof segment === 'string' && /^[`\p{L}_][\p{L}\d_-]*$/u.test(segment)
    ? `.${segment}`
    : `[${JSON.stringify(segment)}]`;
}

export function describeExpectedType(type: TypeDescriptor): string {
  const notation = formatDescriptor(type);
  if (notation.length <= MAX_TYPE_LENGTH) return notation;
  if (type.kind === 'Record') return 'a record';
  return type.kind === 'List' || type.kind === 'Map' ? `a ${type.kind.toLowerCase()}` : notation;
}

/** Returns the kind of `value` and, if it is a scalar and not `isSecret`, its text. */
export function describeValue(value: Value, isSecret: boolean): string {
  const kind = getKind(value);
  if (value === null) return 'null';
  if (value instanceof Variant) return `Variant \`${value.tag}`;
  if (kind !== 'String' && kind !== 'Int' && kind !== 'Float' && kind !== 'Bool') return kind;
  if (isSecret) return `${kind} (hidden, as it may be a secret)`;
  return `${kind} ${typeof value === 'string' ? quoteText(value) : truncateText(formatValue(value))}`;
}

export function quoteText(text: string): string {
  return JSON.stringify(truncateText(text));
}

/** Returns a hint if `value` is nearly one of the literals of `type`. */
export function suggestLiteral(value: Value, type: TypeDescriptor): string | undefined {
  if (type.kind !== 'Literals' || typeof value !== 'string') return undefined;
  const nearest = findNearestName(value.trim(), type.values);
  return nearest === undefined ? undefined : `did you mean '${nearest}'?`;
}

/** Returns a hint if one of `otherNames` is nearly the missing `name`. */
export function suggestRename(name: string, otherNames: Iterable<string>): string | undefined {
  const nearest = findNearestName(name, otherNames);
  return nearest === undefined ? undefined : `is ${JSON.stringify(nearest)} a misspelling of it?`;
}

export function appendHint(message: string, hint: string | undefined): string {
  return hint === undefined ? message : `${message} (${hint})`;
}
