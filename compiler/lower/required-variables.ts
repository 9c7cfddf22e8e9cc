/** Finds the environment variables that a program requires, for the manifest of a bundle. */
import { listRequiredVariables } from '../../runtime/features/validation/text-forms.ts';
import { createDescriptor } from '../check/annotations/descriptor.ts';
import type * as core from '../check/core.ts';
import type { ValidationTarget } from '../check/inference-results.ts';
import type { Lowering } from './lowering.ts';

/** The environment variables that the annotations of a program require. */
export interface RequiredVariables {
  /** Those that every run reads from the environment that it inherits. */
  readonly variables: readonly string[];
  /** Those that are read inside a function, a branch or a scope. */
  readonly conditionalVariables: readonly string[];
}

export function findRequiredVariables({ program, annotations }: Lowering): RequiredVariables {
  const unconditional = new Set<ValidationTarget>(listTopLevelComputations(program.entry));
  const [variables, conditionalVariables] = [new Set<string>(), new Set<string>()];
  for (const [target, validation] of annotations.validations) {
    if (validation.decoder?.textForm !== 'variables') continue;
    for (const name of listRequiredVariables(createDescriptor(validation, () => true)))
      (unconditional.has(target) ? variables : conditionalVariables).add(name);
  }
  return {
    variables: [...variables].sort(),
    conditionalVariables: [...conditionalVariables].filter((name) => !variables.has(name)).sort(),
  };
}

/** Returns the top-level computations of `module`, and of the modules that those load. */
function listTopLevelComputations(module: core.Module, visited = new Set<core.Module>()): core.Computation[] {
  if (visited.has(module)) return [];
  visited.add(module);
  return module.body.statements.flatMap((statement) => {
    if (statement.kind === 'definitions') return [];
    const node = statement.kind === 'let' ? statement.value.computation : statement;
    return node.kind === 'load' && node.module ? listTopLevelComputations(node.module, visited) : [node];
  });
}
