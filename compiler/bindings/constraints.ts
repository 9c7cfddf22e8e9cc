import type { VariableUse, VariableUses } from '../check/infer/variable-uses.ts';
import { resolveTerm, type Type, type Variable } from '../check/types/type.ts';

/** The JavaScript values that a type variable accepts, given what the program does with them. */
export type Bound = NumericBound | 'argument' | 'text';
export type NumericBound = 'Int' | 'Fractional' | 'Numeric';

/** The bound that each use requires, narrowest first. `%` is defined only for an Int. */
const BOUNDS: readonly (readonly [VariableUse, Bound])[] = [
  ['remainder', 'Int'],
  ['division', 'Fractional'],
  ['arithmetic', 'Numeric'],
  ['text', 'text'],
  ['argument', 'argument'],
];

/** What the declarations and the type table add to the inferred types of a module. */
export class Constraints {
  constructor(private readonly uses: VariableUses = new Map()) {}

  getBound(variable: Variable): Bound | undefined {
    return BOUNDS.find(([use]) => this.hasUse(variable, use))?.[1];
  }

  /** Whether `variable` has a bound, and accepts `null` as well because the program tests for it. */
  isNullable(variable: Variable): boolean {
    return this.hasUse(variable, 'unit-test') && this.getBound(variable) !== undefined;
  }

  /** Whether `type` says nothing about the values that ral returns, which are therefore declared `unknown`. */
  isUnchecked(unresolved: Type): boolean {
    const type = resolveTerm(unresolved);
    return type.kind === 'variable' ? this.hasUse(type, 'unchecked') : type.heterogeneity === 'certain';
  }

  private hasUse(variable: Variable, use: VariableUse): boolean {
    return this.uses.get(variable)?.has(use) ?? false;
  }
}

export function isNumericBound(bound: Bound | undefined): bound is NumericBound {
  return bound !== undefined && bound !== 'argument' && bound !== 'text';
}
