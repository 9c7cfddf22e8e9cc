import { listFields, type TypeNode } from '../../syntax/type-ast.ts';
import type { TypeAnnotation } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { listNodes } from '../tree.ts';

/** Reports each default that contains code, or that is outside the data of the `validatedTypes` of `annotation`. */
export function checkDefaultPositions(
  inference: Inference,
  { defaults }: TypeAnnotation,
  validatedTypes: readonly TypeNode[],
): void {
  if (defaults.size === 0) return;
  const validatedFields = new Set(
    validatedTypes.flatMap((type) =>
      listFields(
        type,
        (node) => node.kind !== 'thunk' && !(node.kind === 'applied' && node.name === 'Handle'),
      ),
    ),
  );
  for (const [field, value] of defaults) {
    if (!validatedFields.has(field)) inference.report({ kind: 'unreachable-default', span: value.span });
    else if (listNodes(value).some(({ kind }) => kind === 'thunk' || kind === 'result'))
      inference.report({ kind: 'computed-default', span: value.span });
  }
}
