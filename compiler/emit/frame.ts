import type * as es from 'estree';
import type { Site } from '../../runtime/base/site.ts';
import type { Context } from '../../runtime/core/context.ts';
import type { BodyConvention, YieldMode } from '../analyze/conventions.ts';
import type { Analysis } from '../analyze/index.ts';
import type * as ir from '../lower/ir.ts';
import * as b from './builders.ts';
import { CONTEXT, NameAllocator } from './names.ts';
import type { Prelude } from './prelude.ts';

/**
 * The variant of a function to call from code in each yield mode. For a mode without an entry, code
 * calls the function itself.
 */
export type VariantNames = Partial<Record<YieldMode, es.Identifier>>;

/** The state shared by all functions of one program. */
export interface EmitState {
  readonly analysis: Analysis;
  readonly prelude: Prelude;
  readonly entry: ir.Fn;
  readonly identifierNames: Map<ir.Variable, string>;
  readonly variants: Map<ir.Fn, VariantNames>;
  /** The context variables that were eliminated, each with the context that replaces it. */
  readonly contextAliases: Map<ir.Variable, ir.Context>;
}

/** The state of emitting one JavaScript function, or the top level. */
export class Frame {
  readonly analysis: Analysis;
  readonly prelude: Prelude;
  /** The list to which statements are appended. */
  out: es.Statement[] = [];
  /** For a function with a self loop: the variables to which each iteration assigns the next arguments. */
  loopSlots: readonly es.Identifier[] = [];
  /** For a resumable function: the parameters that save the results of its completed steps. */
  readonly savedResults: es.Identifier[] = [];
  private readonly names: NameAllocator;

  constructor(
    readonly state: EmitState,
    readonly convention: BodyConvention,
    readonly fn?: ir.Fn,
    enclosing?: Frame,
  ) {
    this.analysis = state.analysis;
    this.prelude = state.prelude;
    this.names = new NameAllocator(enclosing?.names);
  }

  createIdentifier(nameHint: string): es.Identifier {
    return b.id(this.names.allocateName(nameHint));
  }

  /** Assigns `variable` a unique identifier for the code that follows. */
  declareName(variable: ir.Variable): es.Identifier {
    const name = this.createIdentifier(variable.name);
    this.state.identifierNames.set(variable, name.name);
    return name;
  }

  /** A function's context may shadow that of the enclosing function, which it never uses. */
  declareContextName(variable: ir.Variable): es.Identifier {
    this.state.identifierNames.set(variable, CONTEXT);
    return b.id(CONTEXT);
  }

  getIdentifier(variable: ir.Variable): es.Identifier {
    return b.id(this.state.identifierNames.get(variable)!);
  }

  /** Returns the expression for `context`. Unless `mayWrite` is true, it need not bypass an active capture. */
  emitContext(context: ir.Context, mayWrite: boolean): es.Expression {
    const variable = context.kind === 'uncaptured' ? context.context : context;
    const alias = this.state.contextAliases.get(variable);
    if (alias?.kind === 'uncaptured') return this.emitContext(alias, mayWrite);
    const resolved = alias ? this.emitContext(alias, mayWrite) : this.getIdentifier(variable);
    return context.kind === 'uncaptured' && mayWrite && resolved.type === 'Identifier'
      ? b.member(resolved, 'uncapturedContext' satisfies keyof Context)
      : resolved;
  }

  callRuntime(name: ir.RuntimeName, args: es.Expression[], site?: Site): es.CallExpression {
    const callee = this.prelude.referenceRuntime(name);
    if (!site) return b.call(callee, args);
    b.withSpan(callee.object, site);
    return b.call(callee, [...args, this.prelude.referenceSite(site)]);
  }

  /** Returns the statements that `write` emits, without appending them to `out`. */
  collectStatements(write: () => void): es.Statement[] {
    const enclosing = this.out;
    const collected = (this.out = []);
    write();
    this.out = enclosing;
    return collected;
  }

  /** Evaluates `value` at the current position, and returns an atomic expression for its result. */
  bindTemporary(value: es.Expression, nameHint = 'value'): es.Expression {
    return isAtomic(value) ? value : this.copyToTemporary(value, nameHint);
  }

  copyToTemporary(value: es.Expression, nameHint = 'value'): es.Identifier {
    const name = this.createIdentifier(nameHint);
    this.out.push(b.declareVariable('const', name, value));
    return name;
  }

  /** Evaluates operands left to right, even if a later one needs statements and an earlier one does not. */
  emitInOrder(operands: readonly (() => es.Expression)[]): es.Expression[] {
    const values: es.Expression[] = [];
    let boundCount = 0;
    for (const operand of operands) {
      let value!: es.Expression;
      const statements = this.collectStatements(() => (value = operand()));
      for (; statements.length > 0 && boundCount < values.length; boundCount++)
        values[boundCount] = this.bindTemporary(values[boundCount]!);
      for (const statement of statements) this.out.push(statement);
      values.push(value);
    }
    return values;
  }
}

/** Whether `value` can be evaluated later, twice or never without an observable difference. */
export function isAtomic(value: es.Expression): boolean {
  return value.type === 'Identifier' || value.type === 'Literal';
}
