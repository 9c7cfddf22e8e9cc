import type { Span } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { EMPTY_ARRAY } from '../../syntax/lists.ts';
import { getWordValue } from '../../syntax/words.ts';
import type { Call, Literal, MapEntry, Redirect, Spread, Thunk, Value } from '../core.ts';
import { resolveEach, reportDiagnostic, type Context } from './context.ts';
import { createDuplicateKeyWarning, createNumeralSpellingWarning } from './messages.ts';
import { resolveVariable } from './names.ts';
import { resolvePattern } from './patterns.ts';
import { resolveSequence } from './sequences.ts';

/**
 * Numerals in canonical form, and the two forms that are clearly meant as a Float: `2.0`, and any with an
 * exponent.
 */
const PLAIN_NUMERAL = /^(?:0|-?[1-9]\d*|-?(?:0|[1-9]\d*)\.(?:0|\d*[1-9]))$|e/i;

export function resolveValue(context: Context, atom: Ast.Atom): Value {
  const { span } = atom;
  switch (atom.kind) {
    case 'literal':
    case 'tilde':
      return atom;
    case 'word':
      return resolveWord(context, atom);
    case 'variable':
      return resolveVariable(context, atom);
    case 'interpolation':
      return { kind: 'interpolation', span, parts: resolveEach(atom.parts, context, resolveValue) };
    case 'force':
      return { kind: 'result', span, computation: resolveForce(context, atom.operand, span) };
    case 'index':
      return {
        kind: 'index',
        span,
        target: resolveValue(context, atom.target),
        key: resolveValue(context, atom.key),
      };
    case 'tag':
      return {
        kind: 'variant',
        span,
        tag: atom.tag,
        payload: atom.payload && resolveValue(context, atom.payload),
      };
    case 'block':
      return resolveBlock(context, atom);
    case 'list':
      return { kind: 'list', span, items: resolveEach(atom.items, context, resolveItem) };
    case 'map':
      return { kind: 'map', span, entries: resolveEntries(context, atom.entries) };
    case 'expression':
      return resolveValue(context, atom.body);
    case 'unary':
      return { kind: 'unary', span, operator: atom.operator, operand: resolveValue(context, atom.operand) };
    case 'binary': {
      const left = resolveValue(context, atom.left);
      return {
        kind: 'binary',
        span,
        operator: atom.operator,
        left,
        right: resolveValue(context, atom.right),
      };
    }
  }
}

function resolveWord(context: Context, word: Ast.Word): Literal {
  const value = getWordValue(word.text);
  const isNumber = typeof value === 'bigint' || typeof value === 'number';
  if (isNumber && !PLAIN_NUMERAL.test(word.text))
    reportDiagnostic(context, createNumeralSpellingWarning(word, value));
  return { kind: 'literal', span: word.span, value };
}

export function resolveItem(context: Context, item: Ast.Atom | Ast.Spread): Value | Spread {
  return item.kind === 'spread' ? resolveSpread(context, item) : resolveValue(context, item);
}

function resolveSpread(context: Context, { span, value }: Ast.Spread): Spread {
  return { kind: 'spread', span, value: resolveValue(context, value) };
}

function resolveEntries(context: Context, entries: Ast.MapLiteral['entries']): (MapEntry | Spread)[] {
  const seen = new Map<string, Span>();
  return entries.map((entry) => {
    if (entry.kind === 'spread') return resolveSpread(context, entry);
    const { span } = entry;
    const key = typeof entry.key === 'string' ? entry.key : resolveVariable(context, entry.key);
    if (typeof key === 'string') {
      const earlier = seen.get(key);
      if (earlier) reportDiagnostic(context, createDuplicateKeyWarning(key, span, earlier));
      seen.set(key, span);
      if (entry.value.kind === 'block') context.resolution.blockKeys.add(key);
    }
    return { kind: 'entry', span, key, value: resolveValue(context, entry.value) };
  });
}

/** `{ |p| { |q| M } }` is `{ |p q| M }` (§17.1). */
export function resolveBlock(context: Context, block: Ast.Block): Thunk {
  const { span, parameters, statements } = block;
  const inner = parameters.length > 0 && statements.length === 1 ? getSoleBlock(statements[0]!) : undefined;
  if (!inner || inner.parameters.length === 0) return resolveThunk(context, block);
  return resolveBlock(context, { ...inner, span, parameters: [...parameters, ...inner.parameters] });
}

/** Returns the block literal if `statement` consists of nothing else. */
export function getSoleBlock(statement: Ast.Statement): Ast.Block | undefined {
  const isAlone = statement.kind === 'command' && statement.args.length + statement.redirects.length === 0;
  return isAlone && statement.head.kind === 'block' ? statement.head : undefined;
}

export function resolveThunk(context: Context, block: Ast.Block): Thunk {
  const { span } = block;
  const snapshot = context.scope.open();
  const parameters = resolveEach(block.parameters, context, resolvePattern);
  const body = resolveSequence(context, block.statements, span);
  context.scope.close(snapshot);
  return { kind: 'thunk', span, parameters, body };
}

export function resolveForce(context: Context, operand: Ast.Atom, span: Span): Call {
  return applyValue(span, resolveValue(context, operand), EMPTY_ARRAY);
}

export function applyValue(
  span: Span,
  callee: Value,
  args: Call['args'],
  redirects: readonly Redirect[] = EMPTY_ARRAY,
): Call {
  return { kind: 'call', span, callee, bare: false, args, redirects };
}
