import type { Span } from '../../syntax/diagnostic.ts';
import { resolveTerm, type Term, type Type } from '../types/type.ts';

interface Instance {
  readonly type: Type;
  readonly use: Span;
}

/** Records the type that each use of a polymorphic binding substitutes for a quantified variable. */
export class InstantiationLog {
  private readonly instances = new Map<Term, Instance[]>();

  /** Unless `isEnabled`, nothing is recorded until a variable is watched. */
  constructor(public isEnabled: boolean) {}

  /** Starts recording if `type` is a variable, which a `let` may later quantify. */
  watchVariable(type: Type): void {
    this.isEnabled ||= resolveTerm(type).kind === 'variable';
  }

  recordUse(copies: ReadonlyMap<Term, Term>, use: Span): void {
    for (const [quantified, copy] of copies) {
      if (quantified.kind !== 'variable') continue;
      if (!this.instances.has(quantified)) this.instances.set(quantified, []);
      this.instances.get(quantified)!.push({ type: copy as Type, use });
    }
  }

  getInstances(quantified: Term): readonly Instance[] {
    return this.instances.get(quantified) ?? [];
  }
}
