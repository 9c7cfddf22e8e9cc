import { resolveTerm, type Type, type Variable } from '../check/types/type.ts';
import { toHostType } from './host-type.ts';

/** `input` values flow from JavaScript to ral, and `output` values back. Function parameters flip the polarity. */
export type Polarity = 'input' | 'output';

export function flipPolarity(polarity: Polarity): Polarity {
  return polarity === 'input' ? 'output' : 'input';
}

/** Whether a variable is a type variable, or the row variable of a record or variant. */
export type VariableRole = 'variable' | 'Record' | 'Variant';

export interface Occurrences {
  /** In order of appearance. */
  readonly input: Map<Variable, VariableRole>;
  readonly output: Map<Variable, VariableRole>;
  readonly hasIntOutput: boolean;
}

export function collectOccurrences(root: Type, rootPolarity: Polarity): Occurrences {
  const variables = {
    input: new Map<Variable, VariableRole>(),
    output: new Map<Variable, VariableRole>(),
  };
  const seen = { input: new Set<Type>(), output: new Set<Type>() };
  let hasIntOutput = false;

  const visit = (type: Type, polarity: Polarity): void => {
    if (seen[polarity].has(resolveTerm(type))) return;
    seen[polarity].add(resolveTerm(type));
    const hostType = toHostType(type);
    if (hostType.kind === 'Int') hasIntOutput ||= polarity === 'output';
    if (hostType.kind === 'variable') variables[polarity].set(hostType.variable, 'variable');
    if ('element' in hostType) visit(hostType.element, polarity);
    if ('labels' in hostType) {
      for (const [, part] of hostType.labels) visit(part, polarity);
      if (hostType.rest) variables[polarity].set(hostType.rest, hostType.kind);
    }
    if (hostType.kind === 'Function') {
      for (const parameter of hostType.parameters) visit(parameter, flipPolarity(polarity));
      if (hostType.result !== 'stdout') visit(hostType.result, polarity);
    }
  };

  visit(root, rootPolarity);
  return { ...variables, hasIntOutput };
}
