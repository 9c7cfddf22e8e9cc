/** The run-time description of a function's parameter patterns. */
import type { Pattern } from '../../runtime/core/calls/patterns.ts';
import type * as core from '../check/core.ts';
import type * as ir from './ir.ts';

/** A partial application does not match a pattern for which `isValidated` holds, since defaults may complete its argument. */
export function createSignature(
  parameters: readonly core.Pattern[],
  isValidated: (pattern: core.Pattern) => boolean,
): ir.Signature {
  const patterns = parameters
    .slice(0, -1)
    .map((pattern) => (isValidated(pattern) ? null : describePattern(pattern)));
  return { parameters: parameters.map(formatPattern), ...(patterns.some(Boolean) && { patterns }) };
}

/** Whether `pattern` has a default that would be observable if it were matched later, or twice. */
export function computesDefault(pattern: core.Pattern): boolean {
  if (pattern.kind === 'list') return pattern.items.some(computesDefault);
  if (pattern.kind !== 'map') return false;
  return pattern.fields.some(({ pattern: part, fallback }) =>
    fallback
      ? part.kind !== 'name' || (fallback.kind !== 'literal' && fallback.kind !== 'variable')
      : computesDefault(part),
  );
}

function describePattern(pattern: core.Pattern): Pattern {
  if (pattern.kind === 'list')
    return { items: pattern.items.map(describePattern), hasRest: Boolean(pattern.rest) };
  if (pattern.kind !== 'map') return null;
  return {
    fields: pattern.fields.map(({ key, pattern: part, fallback }) => ({
      key,
      pattern: describePattern(part),
      isOptional: Boolean(fallback),
    })),
  };
}

/** Formats `pattern` as it appears when a function is converted to text. */
function formatPattern(pattern: core.Pattern): string {
  switch (pattern.kind) {
    case 'wildcard':
      return '_';
    case 'name':
      return pattern.binder.name;
    case 'list': {
      const rest = pattern.rest ? [`...${formatPattern(pattern.rest)}`] : [];
      return `[${[...pattern.items.map(formatPattern), ...rest].join(' ')}]`;
    }
    case 'map': {
      const fields = pattern.fields.map(({ key, pattern: part }) => {
        const formatted = formatPattern(part);
        return formatted === key ? key : `${key}: ${formatted}`;
      });
      return `[${fields.join(' ')}]`;
    }
  }
}
