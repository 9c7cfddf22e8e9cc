import type * as Ast from '../../syntax/ast.ts';
import type { Binder, ListPattern, Pattern } from '../core.ts';
import type { Context } from './context.ts';
import { resolveValue } from './values.ts';

/** Binds all names of the pattern simultaneously: none is in scope in a default value. */
export function resolvePattern(context: Context, node: Ast.Pattern, doc?: string): Pattern {
  const pattern = resolveSubpatterns(context, node, doc);
  bindNames(context, pattern);
  return pattern;
}

export function createBinder({ name, span }: Ast.NamePattern, doc?: string, shadowed?: Binder): Binder {
  return { name, span, doc, shadowed, definition: undefined };
}

function resolveSubpatterns(context: Context, pattern: Ast.Pattern, doc: string | undefined): Pattern {
  const { span } = pattern;
  switch (pattern.kind) {
    case 'wildcard':
      return pattern;
    case 'name':
      return { kind: 'name', span, binder: createBinder(pattern, doc, context.scope.peek(pattern.name)) };
    case 'list':
      return resolveListPattern(context, pattern, doc);
    case 'map':
      return resolveMapPattern(context, pattern, doc);
  }
}

function resolveListPattern(context: Context, pattern: Ast.ListPattern, doc: string | undefined): Pattern {
  const items = pattern.items.map((item) => resolveSubpatterns(context, item, doc));
  const rest = pattern.rest && (resolveSubpatterns(context, pattern.rest, doc) as ListPattern['rest']);
  return { kind: 'list', span: pattern.span, items, rest };
}

function resolveMapPattern(context: Context, pattern: Ast.MapPattern, doc: string | undefined): Pattern {
  const fields = pattern.fields.map((field) => ({
    key: field.key,
    keySpan: field.keySpan,
    pattern: resolveSubpatterns(context, field.pattern, doc),
    fallback: field.fallback && resolveValue(context, field.fallback),
  }));
  return { kind: 'map', span: pattern.span, fields };
}

function bindNames(context: Context, pattern: Pattern): void {
  if (pattern.kind === 'name') {
    context.scope.bind(pattern.binder);
  } else if (pattern.kind === 'map') {
    for (const field of pattern.fields) bindNames(context, field.pattern);
  } else if (pattern.kind === 'list') {
    for (const item of pattern.items) bindNames(context, item);
    if (pattern.rest) bindNames(context, pattern.rest);
  }
}
