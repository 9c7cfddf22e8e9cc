/** Formatting helpers shared by the error messages. */
import { findNearestName } from '../../../runtime/base/nearest-name.ts';
import { getSourceText, type Span } from '../../syntax/diagnostic.ts';
import type { Call } from '../core.ts';
import { TypePrinter } from '../types/show.ts';
import { resolveTerm, type Term } from '../types/type.ts';
import { getOptionElement } from '../types/view.ts';

const MAX_QUOTE_LENGTH = 40;
export const MAX_LIST_LENGTH = 8;

/** Returns the source text of `span` if it is short enough to quote in a message. */
export function getShortSourceText(span: Span): string | undefined {
  const text = getSourceText(span);
  return text !== '' && text.length <= MAX_QUOTE_LENGTH && !text.includes('\n') ? text : undefined;
}

export function describeCallee({ callee }: Call): string {
  const name = callee.kind === 'builtin' ? callee.builtin.name : getShortSourceText(callee.span);
  return name === undefined || callee.kind === 'thunk' ? 'this block' : `\`${name}\``;
}

export function formatCount(count: number, noun: string): string {
  return `${count === 0 ? 'no' : count} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatList(items: readonly string[]): string {
  if (items.length > MAX_LIST_LENGTH) {
    return `${items.slice(0, MAX_LIST_LENGTH).join(', ')} and ${items.length - MAX_LIST_LENGTH} more`;
  }
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export function formatFieldNames(labels: readonly string[]): string {
  return formatList(labels.map((label) => `\`${label}\``));
}

export function formatTagNames(tags: readonly string[]): string {
  return formatList(tags.map((tag) => `\`${tag}`));
}

/** Returns the first of `names` that is a likely typo for one of `candidates`, with that candidate. */
export function findLikelyTypo(
  names: readonly string[],
  candidates: readonly string[],
): [name: string, candidate: string] | undefined {
  for (const name of names.slice(0, MAX_LIST_LENGTH)) {
    const nearest = findNearestName(name, candidates);
    if (nearest !== undefined) return [name, nearest];
  }
  return undefined;
}

/** Formats `term` as a noun phrase, such as `an Int` or `a list [String]`. */
export function describeType(term: Term, printer = new TypePrinter()): string {
  const type = resolveTerm(term);
  const shown = printer.show(type);
  switch (type.kind) {
    case 'Int':
      return `an ${shown}`;
    case 'Bool':
    case 'Float':
    case 'String':
    case 'Handle':
      return `a ${shown}`;
    case 'List':
    case 'Map':
    case 'Record':
      return `a ${type.kind.toLowerCase()} ${shown}`;
    case 'Variant':
      if (getOptionElement(type)) return `an ${shown}`;
      return shown.startsWith('Stream ') ? `a ${shown}` : `a variant ${shown}`;
    case 'Thunk':
      return `a ${resolveTerm(type.parts[0]).kind === 'arrow' ? 'function' : 'block'} ${shown}`;
    case 'arrow':
      return 'a function that still expects an argument';
    case 'returner':
      return 'a command that takes no further argument';
    case 'value':
      return 'a command that returns a value';
    case 'bytes':
      return 'a command whose payload is its output';
    case 'variable':
      return 'a value of unknown type';
    default:
      return shown;
  }
}
