/**
 * The intermediate representation: a small strict calculus in which the context is an ordinary variable and
 * everything specific to ral is a call into the runtime. Operands are evaluated left to right.
 */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import type { Signature } from '../../runtime/core/calls/callable.ts';
import type { Site } from '../../runtime/base/site.ts';
import type * as runtime from '../../runtime/index.ts';
import type { BinaryOperator } from '../check/core.ts';
import type { SourceFile, Span } from '../syntax/diagnostic.ts';

export type { Signature };

export type RuntimeName = keyof typeof runtime;

/** The effects that an evaluation may have, as a bit set of `Effect`. */
export type Effects = number;

export const Effect = {
  None: 0,
  /** Reads external state or the context. */
  Reads: 1,
  Writes: 2,
  ChangesShell: 4,
  /** Iterates over data of unbounded size, so it yields while `run.mustYield` is set. */
  Loops: 8,
  /** Loops by recursion, and so may not terminate. */
  Recurses: 16,
  Suspends: 32,
  Spawns: 64,
  /** Runs a module that was compiled with the program. */
  Links: 128,
  All: 255,
  /** Set by the analysis: it suspends in statically known code, and so probably will at run time. */
  LikelySuspends: 256,
} as const;

/** The effects of a call that may use the standard streams, and wait for them. */
export const STREAM_EFFECTS = Effect.Reads | Effect.Writes | Effect.Suspends;

export const SCALAR_KINDS = ['Int', 'Float', 'Bool', 'String'] as const;
export type ScalarKind = (typeof SCALAR_KINDS)[number];

export interface Variable {
  readonly kind: 'variable';
  /** Name hint. The emitter assigns the final, unique identifier. */
  readonly name: string;
  /** The function that it is bound to, if a `Define` binds it. */
  definition?: Fn;
  /** Its value, when a `let` binds it to a literal. */
  constant?: Constant;
  /** For a context variable: no capture can be active. */
  readonly isUncaptured?: boolean;
}

export interface Fn {
  readonly context: Variable;
  readonly parameters: readonly Variable[];
  /** Describes the function as a ral value. Absent for internal code that only the runtime calls. */
  readonly signature?: Signature | undefined;
  readonly span: Span;
  body: Expression;
}

export type Expression =
  | Variable
  | Constant
  | SourceLocation
  | ImportReference
  | Template
  | ArrayLiteral
  | RecordLiteral
  | RecordUpdate
  | VariantLiteral
  | Field
  | Property
  | Operation
  | StrictEquality
  | Closure
  | Call
  | Primitive
  | If
  | Match
  | Try
  | ShellScope
  | Block;

/** An Int is a bigint and a Float is a number. The runtime returns `undefined` for an absent value. */
export interface Constant {
  readonly kind: 'constant';
  readonly value: undefined | null | boolean | bigint | number | string;
}

/** A site or a source file, as run-time data. */
export interface SourceLocation {
  readonly kind: 'location';
  readonly source: Site | SourceFile;
}

/** The description of the program's JavaScript import at `index`, which the linker declares. */
export interface ImportReference {
  readonly kind: 'import';
  readonly index: number;
}

/** Concatenates `parts`, which are strings. */
export interface Template {
  readonly kind: 'template';
  readonly parts: readonly Expression[];
  readonly site: Site;
}

export interface ArrayLiteral {
  readonly kind: 'array';
  readonly items: readonly Expression[];
  /** The items that are arrays to splice in. */
  readonly spliced?: ReadonlySet<Expression>;
}

export type Fields = ReadonlyMap<string, Expression>;

export interface RecordLiteral {
  readonly kind: 'record';
  readonly fields: Fields;
}

export interface RecordUpdate {
  readonly kind: 'update';
  readonly target: Expression;
  readonly fields: Fields;
  readonly site: Site;
}

export interface VariantLiteral {
  readonly kind: 'variant';
  readonly tag: string;
  readonly payload?: Expression | undefined;
}

/** Indexes any value by a static key. */
export interface Field {
  readonly kind: 'field';
  readonly target: Expression;
  readonly key: string;
  readonly site: Site;
}

/** Reads a property that the runtime guarantees. */
export interface Property {
  readonly kind: 'property';
  readonly target: Expression;
  readonly name: string;
}

export type Operator = Exclude<BinaryOperator, '&&' | '||'>;

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';

export interface Operation {
  readonly kind: 'operation';
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
  readonly site: Site;
}

/** JavaScript's `===`. */
export interface StrictEquality {
  readonly kind: 'strict-equality';
  readonly left: Expression;
  readonly right: Constant;
}

/** Creates a callable value, or a plain JavaScript function if `fn` has no signature. */
export interface Closure {
  readonly kind: 'closure';
  readonly fn: Fn;
}

/** A context whose output is not the payload of any capture. */
export interface UncapturedContext {
  readonly kind: 'uncaptured';
  readonly context: Variable;
}

export type Context = Variable | UncapturedContext;

/** Mutable so that mutual tail calls can be redirected into one loop. */
export interface Call {
  readonly kind: 'call';
  callee: Expression;
  readonly context: Context;
  args: readonly Expression[];
  readonly site: Site;
}

type BuiltinTraits = NonNullable<Builtin['traits']>;

/** An operation that later stages evaluate symbolically or replace with inline code. */
export type Intrinsic =
  /** Returns its argument after checking that it has the kind `result`. */
  | 'assert-kind'
  /** Converts its argument to a String. */
  | 'format'
  | 'negate'
  /** Returns its argument after setting `$STATUS` from it. */
  | 'record-status'
  /** Returns the result of its second argument, which is the code of a module. */
  | 'run-module'
  /** Returns its argument, a map of bindings, without the private ones. */
  | 'select-public';

/** The properties of a runtime function that hold at every call. Later stages test these, not its name. */
export interface PrimitiveTraits extends BuiltinTraits {
  /** The kind of its result, if that is statically known. */
  readonly result?: ScalarKind | undefined;
  readonly intrinsic?: Intrinsic;
  /** It runs code without counting toward the recursion limit. */
  readonly isUncounted?: true;
  /** It runs code on a copy of the shell. */
  readonly copiesShell?: true;
  /** It may call an installed command handler. */
  readonly callsHandlers?: true;
  /** It receives a caught exception. */
  readonly catchesFailure?: true;
  /** The index of the argument that it installs as a command handler. */
  readonly handlerIndex?: number;
}

/** Calls `name(context, ...args, site)` in the runtime. */
export interface Primitive extends PrimitiveTraits {
  readonly kind: 'primitive';
  readonly name: RuntimeName;
  readonly context?: Context | undefined;
  readonly args: readonly Expression[];
  readonly site?: Site | undefined;
  /** Its own effects, excluding those of the code that it calls. */
  readonly effects: Effects;
  /**
   * Maps the index of each argument that it calls without retaining to the argument count of that call. It
   * also calls every argument that is a closure without a signature.
   */
  readonly callbacks?: ReadonlyMap<number, number> | undefined;
  /** It may call any escaped function, such as a handler or the tail of a stream. */
  readonly callsEscaped?: boolean;
  /** `run.mustYield` is set while the code that it calls runs. */
  readonly requiresYielding?: boolean;
}

export interface If {
  readonly kind: 'if';
  /** A Bool. */
  readonly test: Expression;
  readonly consequent: Expression;
  readonly alternate: Expression;
}

export interface Match {
  readonly kind: 'match';
  readonly scrutinee: Expression;
  readonly arms: readonly {
    readonly tag: string;
    readonly payload?: Variable | undefined;
    readonly body: Expression;
  }[];
  readonly site: Site;
}

export interface Try {
  readonly kind: 'try';
  readonly body: Expression;
  readonly thrown: Variable;
  readonly handler: Expression;
}

/** Evaluates `body` with `context` bound to a child of `outer`, to which changes of the shell are confined. */
export interface ShellScope {
  readonly kind: 'shell-scope';
  readonly context: Variable;
  readonly outer: Context;
  readonly body: Expression;
}

export interface Block {
  readonly kind: 'block';
  readonly statements: readonly Statement[];
  readonly result: Expression;
}

export type Statement = Let | Define | Expression;

export interface Let {
  readonly kind: 'let';
  readonly variable: Variable;
  readonly value: Expression;
}

/** Binds functions that may refer to each other. Each variable has its `definition`. */
export interface Define {
  readonly kind: 'define';
  readonly variables: readonly Variable[];
}

export function isArithmetic(operator: Operator): operator is ArithmeticOperator {
  return '+-*/%'.includes(operator);
}
