/**
 * What a program does with the values of each type variable. ral's types do not express it: `{ |v| cat $v }`
 * accepts any type, and the runtime checks the value. A module's TypeScript declarations do.
 */
import { resolveTerm, type Term, type Type, type Variable } from '../types/type.ts';
import { findFieldType, getFields } from '../types/rows.ts';

export type VariableUse =
  /** An argument of an external command. */
  | 'argument'
  /** Part of a string, or the target of a redirect. */
  | 'text'
  | 'arithmetic'
  | 'division'
  | 'remainder'
  /** Compared with Unit, so the other uses may be conditional on that test. */
  | 'unit-test'
  /** Not only a caller supplies its values: a decoder or a file loaded at run time may too. */
  | 'unchecked';

export type VariableUses = ReadonlyMap<Variable, ReadonlySet<VariableUse>>;

export class VariableUseLog {
  private readonly uses: [type: Term, use: VariableUse][] = [];
  private readonly instances: [quantified: Term, instance: Term][] = [];
  private readonly untypedInstances: [scheme: Type, instance: Type][] = [];

  /** `unchecked` applies to every variable within `type`, and any other use only to `type` itself. */
  recordUse(type: Term, use: VariableUse): void {
    this.uses.push([type, use]);
  }

  /** Records that `variable` is the type of values of several kinds, whatever inference solves it to. */
  recordHeterogeneous(variable: Variable): void {
    variable.heterogeneity = 'certain';
    this.recordUse(variable, 'unchecked');
  }

  recordInstance(quantified: Term, instance: Term): void {
    if (quantified.kind === 'variable') this.instances.push([quantified, instance]);
  }

  /** Like `recordInstance` for each variable of `scheme`, where inference does not relate it to `instance`. */
  recordUntypedInstance(scheme: Type, instance: Type): void {
    this.untypedInstances.push([scheme, instance]);
  }

  /** Propagates each use from a quantified variable to its instances, transitively. Call it after inference. */
  solve(): VariableUses {
    const instancesByVariable = new Map<Term, Term[]>();
    for (const [quantified, instance] of [...this.instances, ...matchVariables(this.untypedInstances)]) {
      const variable = resolveTerm(quantified);
      if (!instancesByVariable.has(variable)) instancesByVariable.set(variable, []);
      instancesByVariable.get(variable)!.push(instance);
    }
    const usesByTerm = new Map<Term, Set<VariableUse>>();
    const pending = [...this.uses];
    for (const [type, use] of pending) {
      const term = resolveTerm(type);
      if (term.kind !== 'variable' && use !== 'unchecked') continue;
      const uses = usesByTerm.get(term) ?? new Set();
      if (uses.has(use)) continue;
      usesByTerm.set(term, uses.add(use));
      for (const next of instancesByVariable.get(term) ?? term.parts) pending.push([next, use]);
    }
    return usesByTerm as Map<Variable, Set<VariableUse>>;
  }
}

/** Pairs each variable of a scheme with the term at its position in the instance, where their constructors agree. */
function matchVariables(roots: readonly (readonly [Term, Term])[]): [variable: Term, instance: Term][] {
  const matches: [Term, Term][] = [];
  const visited = new Map<Term, Set<Term>>();
  const pending = [...roots];
  for (const pair of pending) {
    const [scheme, instance] = [resolveTerm(pair[0]), resolveTerm(pair[1])];
    const instances = visited.get(scheme) ?? new Set();
    if (instances.has(instance)) continue;
    visited.set(scheme, instances.add(instance));
    if (scheme.kind === 'variable') {
      matches.push([scheme, instance]);
    } else if (scheme.kind === 'fields' && instance.kind === 'fields') {
      for (const [label, field] of getFields(scheme)) {
        const counterpart = findFieldType(instance, label);
        if (counterpart) pending.push([field, counterpart]);
      }
    } else if (scheme.kind === instance.kind) {
      scheme.parts.forEach((part, index) => pending.push([part, instance.parts[index]!]));
    }
  }
  return matches;
}
