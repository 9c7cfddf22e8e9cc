/**
 * ral matches each argument as it is applied. Compiled code destructures its arguments only when it has all
 * of them, so a partial application first tests the arguments that it binds.
 */
import type { Site } from '../../base/site.ts';
import { indexValue } from '../../values/index-value.ts';
import { getListItem, matchList } from '../../values/list.ts';
import { getPatternField } from '../../values/map.ts';
import type { Value } from '../../values/value.ts';

/** `null` matches anything. */
export type Pattern =
  | null
  | { readonly items: readonly Pattern[]; readonly hasRest: boolean }
  | { readonly fields: readonly FieldPattern[] };

interface FieldPattern {
  readonly key: string;
  readonly pattern: Pattern;
  readonly isOptional: boolean;
}

export function testPattern(pattern: Pattern, value: Value, at: Site): void {
  if (pattern === null) return;
  if ('items' in pattern) {
    const list = matchList(value, pattern.items.length, pattern.hasRest, at);
    pattern.items.forEach((item, index) => testPattern(item, getListItem(list, index), at));
    return;
  }
  for (const { key, pattern: fieldPattern, isOptional } of pattern.fields) {
    const fieldValue = isOptional ? getPatternField(value, key, at) : indexValue(value, key, at);
    if (fieldValue !== undefined) testPattern(fieldPattern, fieldValue, at);
  }
}
