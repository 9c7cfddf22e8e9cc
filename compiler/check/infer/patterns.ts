import type { Binder, MapPattern, Pattern } from '../core.ts';
import { createListType, createRecordType, type Type } from '../types/type.ts';
import type { Inference } from './inference.ts';
import { inferValue } from './values.ts';

/**
 * Binds each name in `pattern` monomorphically to its component of `type`, and appends its binder to `bound`.
 */
export function bindPattern(inference: Inference, pattern: Pattern, type: Type, bound?: Binder[]): void {
  switch (pattern.kind) {
    case 'wildcard':
      return;
    case 'name':
      inference.bindings.set(pattern.binder, { scheme: type });
      bound?.push(pattern.binder);
      return;
    case 'list': {
      const element = inference.createElementVariable();
      inference.expectType(type, createListType(element), pattern.span, { kind: 'list-pattern' });
      for (const item of pattern.items) bindPattern(inference, item, element, bound);
      if (pattern.rest) bindPattern(inference, pattern.rest, createListType(element), bound);
      return;
    }
    case 'map':
      return bindMapPattern(inference, pattern, type, bound);
  }
}

function bindMapPattern(
  inference: Inference,
  { fields, span }: MapPattern,
  type: Type,
  bound?: Binder[],
): void {
  // A field with a default may be absent, so it does not constrain the record's type.
  const required = new Map<string, Type>();
  for (const { key, fallback } of fields) if (!fallback) required.set(key, inference.createFreshVariable());
  const record = createRecordType(required, inference.createFreshVariable());
  inference.expectType(type, record, span, { kind: 'map-pattern' });
  for (const { key, pattern, fallback } of fields) {
    if (fallback) inferValue(inference, fallback);
    bindPattern(inference, pattern, required.get(key) ?? inference.createUncheckedVariable(), bound);
  }
}
