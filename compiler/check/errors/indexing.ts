/** Messages for invalid index operations. */
import { createReplacementFix, getSourceText } from '../../syntax/diagnostic.ts';
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import { getFields } from '../types/rows.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { getShortSourceText, describeType, formatFieldNames } from './message-format.ts';
import type { ErrorFormatters } from './type-error.ts';

const ACCESS_HINTS: Partial<Record<Type['kind'], string>> = {
  String: 'decode text first, as with `from-json`, or take part of it with `slice`, `lines` or `words`',
  Bytes: 'decode the bytes first, as with `to-bytes $b | from-json`',
  Variant: "extract a variant's payload with `case`",
  Handle: 'wait for the result first: `!{await $h}[value]`',
  Record: 'write the name of the field, as in `$r[name]`',
};

function getAccessHint(type: Type): string {
  return (
    ACCESS_HINTS[resolveTerm(type).kind] ?? 'only a list, a map or a record can be indexed: remove the index'
  );
}

export const INDEXING_FORMATTERS: ErrorFormatters<
  'no-field' | 'indexed-block' | 'no-fields' | 'not-indexable'
> = {
  'no-field': ({ span, label, type }) => {
    const labels = [...getFields(type.parts[0]).keys()];
    const nearest = findNearestName(label, labels);
    const isFixable = nearest !== undefined && /^[\w-]+$/.test(nearest);
    return {
      code: 'T0020',
      message: `this record has no field \`${label}\``,
      note:
        labels.length > 0
          ? `it has ${formatFieldNames(labels)}`
          : 'it was used as a map before any field was read',
      hint:
        nearest === undefined
          ? `add the field to the record, or read it with a default: \`let [${label}: x = …] = $r\``
          : `did you mean \`${nearest}\`?`,
      fix: isFixable ? createReplacementFix(span, nearest) : undefined,
    };
  },

  'indexed-block': ({ span, target }) => {
    const key = getSourceText({ ...span, start: target.span.end });
    return {
      code: 'T0060',
      message: 'cannot index a block or a function: it has not run yet',
      note: 'an index binds tighter than `!`, so `!$f[a]` forces a field of `$f`',
      hint: `run it first, and index the result: \`!{!${getShortSourceText(target.span) ?? '$f'}}${key}\``,
    };
  },

  'no-fields': ({ label, type }) => ({
    code: 'T0061',
    message: `cannot read the field \`${label}\` of ${describeType(type)}: expected a record or a map`,
    hint: getAccessHint(type),
  }),

  'not-indexable': ({ type }) => {
    const isRecord = resolveTerm(type).kind === 'Record';
    return {
      code: 'T0062',
      message: `cannot index ${describeType(type)} ${isRecord ? 'with this key' : 'at all: expected a list or a map'}`,
      note: isRecord ? 'a computed key must be a String, and the fields must all have one type' : undefined,
      hint: getAccessHint(type),
    };
  },
};
