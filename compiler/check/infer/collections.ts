import type { Span } from '../../syntax/diagnostic.ts';
import type { ListLiteral, MapEntry, MapLiteral, Spread, Value } from '../core.ts';
import type { Reason } from '../errors/type-error.ts';
import {
  CLOSED_ROW,
  createListType,
  createMapType,
  createRecordType,
  resolveTerm,
  STRING,
  type Type,
} from '../types/type.ts';
import type { Inference } from './inference.ts';
import { inferUpdate } from './updates.ts';
import { inferValue } from './values.ts';

interface Element {
  readonly type: Type;
  readonly span: Span;
}

export function inferList(inference: Inference, { items }: ListLiteral): Type {
  const elements = items.map((item) => ({ type: inferItem(inference, item), span: item.span }));
  return createListType(unifyElements(inference, elements, 'list'));
}

/** Returns the type of an item of a list or an argument list; for a spread, the element type. */
export function inferItem(inference: Inference, item: Value | Spread): Type {
  if (item.kind !== 'spread') return inferValue(inference, item);
  const { value } = item;
  const element = inference.createFreshVariable();
  inference.expectType(inferValue(inference, value), createListType(element), value.span, {
    kind: 'list-spread',
  });
  return element;
}

export function inferMap(inference: Inference, literal: MapLiteral): Type {
  const { entries } = literal;
  const isRecord = entries.every((entry) => entry.kind === 'spread' || typeof entry.key === 'string');
  if (isRecord && entries.length > 0) return inferRecord(inference, literal);
  const elements = entries.map((entry) => ({ type: inferEntry(inference, entry), span: entry.value.span }));
  return createMapType(unifyElements(inference, elements, 'map'));
}

function inferEntry(inference: Inference, entry: MapEntry | Spread): Type {
  const { value } = entry;
  if (entry.kind === 'spread') {
    const element = inference.createFreshVariable();
    const isMap = inference.expectType(inferValue(inference, value), createMapType(element), value.span, {
      kind: 'map-spread',
    });
    return isMap ? element : inference.createFreshVariable();
  }
  if (typeof entry.key !== 'string') {
    inference.expectType(inferValue(inference, entry.key), STRING, entry.key.span, { kind: 'map-key' });
  }
  return inferValue(inference, value);
}

/** Unifies `elements`. Reports only the first mismatch, because the wrong element may be `elements[0]`. */
function unifyElements(inference: Inference, elements: readonly Element[], of: 'list' | 'map'): Type {
  const [first] = elements;
  if (!first) return inference.createFreshVariable();
  const reason: Reason = { kind: 'element', of, first: first.span };
  const isUnified = elements.every(({ type, span }) => inference.expectType(type, first.type, span, reason));
  if (!isUnified) return inference.createFreshVariable();
  return (elements.find(({ type }) => resolveTerm(type).heterogeneity === 'certain') ?? first).type;
}

function inferRecord(inference: Inference, { entries, span }: MapLiteral): Type {
  const fields = new Map<string, Type>();
  const bases: Element[] = [];
  for (const entry of entries) {
    if (entry.kind === 'entry') fields.set(entry.key as string, inferField(inference, entry));
    else bases.push({ type: inferValue(inference, entry.value), span: entry.value.span });
  }
  const [base] = bases;
  if (!base) return createRecordType(fields, CLOSED_ROW);
  if (bases.length === 1)
    return inferUpdate(inference, { span, base: base.type, baseSpan: base.span, fields });
  // A row has one tail, so nothing is known of the fields that several spreads supply.
  for (const { type, span } of bases) {
    inference.expectType(type, createRecordType([], inference.createFreshVariable()), span, {
      kind: 'map-spread',
    });
  }
  return createRecordType(fields, inference.createFreshVariable());
}

function inferField(inference: Inference, { key, value }: MapEntry): Type {
  if (key !== 'plugins' || value.kind !== 'list') return inferValue(inference, value);
  // ral's configuration files have a heterogeneous list under this key.
  for (const item of value.items) inferItem(inference, item);
  return createListType(inference.createFreshVariable());
}
