/**
 * Upstream ral loads modules only at run time, so an arm that ends in a call to a module member joins with
 * any type: `try { $m[count] } { |_| echo none }`. Such programs must still be accepted when the module's
 * types are known.
 */
import type { Computation, Value } from '../core.ts';
import { getLastComputation } from '../nodes.ts';
import { createReturnerType, resolveTerm, type ReturnerType } from '../types/type.ts';
import type { Inference } from './inference.ts';
import type { JoinedArm } from './joins.ts';

/** If the result constructors of `arms` differ, gives fresh types to the arms that end in an imported call. */
export function widenImportedArms(
  inference: Inference,
  arms: JoinedArm<ReturnerType>[],
): JoinedArm<ReturnerType>[] {
  const isImported = ({ node }: JoinedArm): boolean => node !== undefined && endsInImport(inference, node);
  if (!inference.linksModules || !arms.some(isImported)) return arms;
  const results = new Set(arms.map(({ type }) => resolveTerm(type.parts[1]).kind));
  results.delete('variable');
  if (results.size < 2) return arms;
  return arms.map((arm) =>
    isImported(arm)
      ? { ...arm, type: createReturnerType(inference.createFreshVariable(), inference.createFreshVariable()) }
      : arm,
  );
}

function endsInImport(inference: Inference, node: Computation | Value): boolean {
  switch (node.kind) {
    case 'variable':
      return node.binder.span.file !== node.span.file;
    case 'index':
      return (
        node.target.kind === 'variable' && inference.bindings.get(node.target.binder)?.module !== undefined
      );
    case 'call':
      return endsInImport(inference, node.callee);
    case 'return':
      return endsInImport(inference, node.value);
    case 'thunk':
    case 'within':
    case 'grant':
    case 'guard':
      return endsInImport(inference, node.body);
    case 'sequence': {
      const last = getLastComputation(node);
      return last !== undefined && endsInImport(inference, last);
    }
    default:
      return false;
  }
}
