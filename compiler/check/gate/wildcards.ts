import { getSourceText } from '../../syntax/diagnostic.ts';
import type { Spread, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findDefinition } from '../infer/origins.ts';

/** Reports an unquoted `*` in `argument` of the external `command`, or in the literal list that it spreads. */
export function checkWildcards(inference: Inference, command: string, argument: Value | Spread): void {
  const list = argument.kind === 'spread' ? findDefinition(inference, argument.value) : undefined;
  if (list?.kind !== 'list') {
    if (isBareWildcard(argument)) inference.report({ kind: 'wildcard', span: argument.span, command });
  } else if (!inference.spreadLists.has(list)) {
    inference.spreadLists.add(list);
    for (const item of list.items)
      if (isBareWildcard(item)) inference.report({ kind: 'wildcard', span: item.span, command });
  }
}

function isBareWildcard(value: Value | Spread): boolean {
  const text = value.kind === 'tilde' ? value.text : value.kind === 'literal' ? value.value : undefined;
  return typeof text === 'string' && text.includes('*') && getSourceText(value.span) === text;
}
