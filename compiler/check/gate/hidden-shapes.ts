import type { CheckError } from '../errors/type-error.ts';
import type { InstantiationLog } from '../infer/instantiations.ts';
import { resolveTerm, type Term } from '../types/type.ts';
import { getRejectionHint, type ExternalArgument } from './gate.ts';

/**
 * Tracks a polymorphic parameter to the external command that receives it. The argument's type is then a
 * quantified variable, which each use of the function instantiates: with a rejected shape, or with the
 * quantified variable of another function, whose instantiations are tracked transitively.
 */
export function findHiddenShapes(
  args: readonly ExternalArgument[],
  instantiations: InstantiationLog,
): CheckError[] {
  const receivers = new Map<Term, ExternalArgument>();
  for (const argument of args) {
    const type = resolveTerm(argument.type);
    if (!receivers.has(type)) receivers.set(type, argument);
  }
  const warnings: CheckError[] = [];
  for (const [quantified, receiver] of receivers) {
    for (const instance of instantiations.getInstances(quantified)) {
      const type = resolveTerm(instance.type);
      const hint = getRejectionHint(type);
      if (hint !== undefined) {
        const { head, span: external } = receiver;
        warnings.push({ kind: 'hidden-shape', span: instance.use, command: head.text, type, hint, external });
      } else if (!receivers.has(type)) {
        receivers.set(type, receiver);
      }
    }
  }
  return warnings;
}
