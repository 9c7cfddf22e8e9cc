import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import type { Span } from '../../syntax/diagnostic.ts';
import { AnnotationState } from '../annotations/state.ts';
import type { Binder, Command, Computation, If, Index, Module, Result, Value } from '../core.ts';
import type { ExternalArgument } from '../gate/gate.ts';
import type { ShellBuiltinCall } from '../gate/shell-builtins.ts';
import { HandlerAnalysis, type ProgramPoint, type Region } from '../gate/handler-analysis.ts';
import type { TextOperand } from '../gate/text-operands.ts';
import type { CheckError, Reason } from '../errors/type-error.ts';
import { getCallbackRoles, type CallbackRole } from '../types/callback-roles.ts';
import { parseBuiltinScheme } from '../types/notation.ts';
import { instantiateScheme, solveVariable } from '../types/schemes.ts';
import { GENERIC_LEVEL, createReturnerType, resolveTerm, createTypeVariable } from '../types/type.ts';
import type { ComputationType, ReturnerType, Term, Type, Variable } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import type { Comparison, Operand } from './comparisons.ts';
import type { InstantiationLog } from './instantiations.ts';
import { HandlerScope } from './handler-scope.ts';
import type { DeferredJoin } from './joins.ts';
import type { DeferredUpdate } from './updates.ts';
import type { VariableUseLog } from './variable-uses.ts';

/** The type environment's entry for one binder. */
export interface Binding {
  readonly scheme: Type;
  /**
   * For a named block: the region of its body, and the number of arguments that it takes before the body
   * runs.
   */
  readonly block?: { readonly region: Region; readonly arity: number } | undefined;
  /** For `let m = use 'file'`. */
  readonly module?: Module | undefined;
  /** For `let [key: name] = use 'file'`: the type of that member, which `scheme` does not reflect. */
  readonly memberScheme?: Type | undefined;
}

interface UsedModule {
  readonly region: Region;
  readonly members: ReadonlyMap<string, Binder>;
}

/** Thrown to abort inference, because later types would be built from the oversized one. */
export class TypeTooLargeError {
  constructor(readonly error: CheckError) {}
}

/** The state of type inference for one program. The inference rules are functions in this directory. */
export class Inference {
  /** The current generalization level: the nesting depth of boundaries. */
  level = 0;
  readonly errors: CheckError[] = [];
  /** Binders are unique, so one map serves every scope. */
  readonly bindings = new Map<Binder, Binding>();
  readonly annotated = new AnnotationState();
  handlers = new HandlerScope();
  linksModules = false;
  readsStatus = false;
  readonly usedModules = new Map<Module, UsedModule>();

  readonly deferredJoins: DeferredJoin[] = [];
  readonly deferredUpdates: DeferredUpdate[] = [];
  /** How many fields the record spreads have copied so far. */
  spreadFieldCount = 0;

  readonly handlerAnalysis = new HandlerAnalysis();
  readonly externalArguments: ExternalArgument[] = [];
  /** The spreads among the arguments of external commands, each with the type of its elements. */
  readonly externalSpreads: ExternalArgument[] = [];
  /** The commands that have the name of a builtin, and no handler in static scope. */
  readonly overriddenCalls: { readonly head: Command['head']; readonly point: ProgramPoint }[] = [];
  readonly textOperands: TextOperand[] = [];
  readonly shellBuiltinCalls: ShellBuiltinCall[] = [];
  /** The list literals that have been searched for wildcards. */
  readonly spreadLists = new Set<Value>();
  readonly comparisons: Comparison[] = [];
  readonly arithmeticOperands: Operand[] = [];

  /** The type of each call, value, stage and arm of a chain, unless its result is Unit. */
  readonly resultTypes = new Map<Computation, ComputationType>();
  /** The calls that have no result type of their own, such as those of `exit` and `fail`. */
  readonly untypedCalls = new Set<Computation>();
  /** The type of each callback that is passed to a builtin. */
  readonly callbackTypes = new Map<Value, Type>();

  readonly captured = new Set<Result>();
  readonly valueRoutedArms = new Set<Computation | Value>();
  /** The type of the body of each `if` that has no other arm. */
  readonly ifsWithoutElse = new Map<If, ComputationType>();
  readonly indexTypes: { readonly index: Index; readonly type: Type }[] = [];

  private readonly builtinSchemes = new Map<Builtin, Type>();
  private readonly callbackRoles = new Map<Builtin, readonly (CallbackRole | undefined)[]>();

  constructor(
    readonly instantiations: InstantiationLog,
    /** Present if a host imports the program. */
    readonly variableUses?: VariableUseLog,
  ) {}

  createFreshVariable(): Variable {
    return createTypeVariable(this.level);
  }

  /** Returns the type of a value that inference does not track, and that may therefore have any kind. */
  createUncheckedVariable(): Variable {
    const variable = this.createFreshVariable();
    this.variableUses?.recordUse(variable, 'unchecked');
    return variable;
  }

  /** Returns the element type of a list that is destructured or indexed, and that may therefore be a pair. */
  createElementVariable(): Variable {
    const variable = this.createFreshVariable();
    if (this.variableUses) variable.heterogeneity = 'possible';
    return variable;
  }

  report(error: CheckError): void {
    this.errors.push(error);
  }

  /** Unifies `found` with `expected`. On failure, reports a mismatch at `span` and returns false. */
  expectType(found: Term, expected: Term, span: Span, reason: Reason): boolean {
    const cause = unifyTypes(found, expected);
    if (cause) this.report({ kind: 'mismatch', span, found, expected, cause, reason });
    return !cause;
  }

  /** Requires `computation` to be a returner type. `subject` names the construct in the error message. */
  expectReturner(computation: ComputationType, span: Span, subject: string): ReturnerType {
    const type = resolveTerm(computation);
    if (type.kind === 'returner') return type;
    const unknown = createReturnerType(this.createFreshVariable(), this.createFreshVariable());
    if (type.kind === 'variable') solveVariable(type, unknown);
    else this.report({ kind: 'not-fully-applied', span, type, subject });
    return unknown;
  }

  /** Instantiates `scheme` for the use at `span`. */
  instantiate(scheme: Type, span: Span): Type {
    const { instantiations, variableUses } = this;
    if (!(instantiations.isEnabled || variableUses) || resolveTerm(scheme).level !== GENERIC_LEVEL)
      return instantiateScheme(scheme, this.level);
    const copies = new Map<Term, Term>();
    const instance = instantiateScheme(scheme, this.level, copies);
    if (instantiations.isEnabled) instantiations.recordUse(copies, span);
    for (const [quantified, copy] of copies) variableUses?.recordInstance(quantified, copy);
    return instance;
  }

  getCallbackRoles(builtin: Builtin): readonly (CallbackRole | undefined)[] {
    let roles = this.callbackRoles.get(builtin);
    if (!roles)
      this.callbackRoles.set(builtin, (roles = getCallbackRoles(builtin, this.getBuiltinScheme(builtin))));
    return roles;
  }

  getBuiltinScheme(builtin: Builtin): Type {
    let scheme = this.builtinSchemes.get(builtin);
    if (!scheme) this.builtinSchemes.set(builtin, (scheme = parseBuiltinScheme(builtin)));
    return scheme;
  }
}
