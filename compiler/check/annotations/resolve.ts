import type * as Ast from '../../syntax/ast.ts';
import { listFields } from '../../syntax/type-ast.ts';
import type { TypeAnnotation } from '../core.ts';
import type { Context } from '../resolve/context.ts';
import { resolveValue } from '../resolve/values.ts';

/** Resolves the defaults in the annotation of `node`. The names that `node` binds are not in their scope. */
export function resolveAnnotation(
  context: Context,
  { annotation, doc }: Ast.Let,
): TypeAnnotation | undefined {
  if (!annotation) return undefined;
  const defaults = listFields(annotation.type).flatMap((field) =>
    field.fallback ? [[field, resolveValue(context, field.fallback)] as const] : [],
  );
  return { type: annotation.type, defaults: new Map(defaults), doc };
}
