/**
 * The core language: ral after name resolution and desugaring. It separates values from computations, as in
 * call-by-push-value. Evaluation is left to right, except that a command's redirect targets are evaluated
 * after its arguments.
 */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import type { SourceFile, Span } from '../syntax/diagnostic.ts';
import type { BinaryOperator } from '../syntax/ast.ts';
import type { TypeField, TypeNode } from '../syntax/type-ast.ts';

export type { BinaryOperator };

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

/** One binding of a name. References point to the binder by object identity, not by name. */
export interface Binder {
  readonly name: string;
  readonly span: Span;
  /** The `##` comment above its `let`. */
  readonly doc?: string | undefined;
  /** For a name in a pattern: the binding of the same name that is in scope before it. */
  readonly shadowed?: Binder | undefined;
  /** The right side of its `let`, if the pattern is only this name. Set once that side is resolved. */
  definition?: Thunk | Result | undefined;
}

export type Pattern = Node<'wildcard'> | NamePattern | ListPattern | MapPattern;

export interface NamePattern extends Node<'name'> {
  readonly binder: Binder;
}

export interface ListPattern extends Node<'list'> {
  readonly items: readonly Pattern[];
  readonly rest?: NamePattern | Node<'wildcard'> | undefined;
}

export interface MapPattern extends Node<'map'> {
  readonly fields: readonly PatternField[];
}

export interface PatternField {
  /** A tag key keeps its backtick. */
  readonly key: string;
  readonly keySpan: Span;
  readonly pattern: Pattern;
  readonly fallback?: Value | undefined;
}

export type Value =
  | Literal
  | Interpolation
  | Tilde
  | Variable
  | BuiltinName
  | Ambient
  | SourcedName
  | ListLiteral
  | MapLiteral
  | VariantLiteral
  | Thunk
  | Index
  | Unary
  | Binary
  | Result
  | Invalid;

/**
 * An Int is a bigint here and a Float a number. A bare word that is passed verbatim to a command is a String.
 */
export interface Literal extends Node<'literal'> {
  readonly value: null | boolean | bigint | number | string;
  /** An unquoted command argument or redirect target. A function receives it parsed as a bare word. */
  readonly isBareWord?: true;
}

export interface Interpolation extends Node<'interpolation'> {
  readonly parts: readonly Value[];
}

/** `~`, `~/path` or `~user/path`, expanded when evaluated. */
export interface Tilde extends Node<'tilde'> {
  readonly text: string;
}

export interface Variable extends Node<'variable'> {
  readonly binder: Binder;
}

export interface BuiltinName extends Node<'builtin'> {
  readonly builtin: Builtin;
}

export interface Ambient extends Node<'ambient'> {
  readonly name: 'ENV' | 'ARGS' | 'STATUS' | 'CWD' | 'USER' | 'NPROC' | 'SCRIPT';
}

/**
 * A name that a dynamic `source` (of a file unknown at compile time) may have bound, read after that
 * `source`.
 */
export interface SourcedName extends Node<'sourced'> {
  readonly name: string;
  /** The `scope` of each such `source` since the name was last bound, latest first. */
  readonly scopes: readonly Binder[];
  /** The static resolution of the name, used if none of `scopes` binds it. */
  readonly otherwise?: Variable | BuiltinName | Ambient | undefined;
}

export interface Spread extends Node<'spread'> {
  readonly value: Value;
}

export interface ListLiteral extends Node<'list'> {
  readonly items: readonly (Value | Spread)[];
}

export interface MapLiteral extends Node<'map'> {
  readonly entries: readonly (MapEntry | Spread)[];
}

export interface MapEntry extends Node<'entry'> {
  /** A static key is a string, and a tag key keeps its backtick. */
  readonly key: string | Value;
  readonly value: Value;
}

export interface VariantLiteral extends Node<'variant'> {
  readonly tag: string;
  readonly payload?: Value | undefined;
}

/** A block, or with parameters a function. */
export interface Thunk extends Node<'thunk'> {
  readonly parameters: readonly Pattern[];
  readonly body: Sequence;
  /** For a member of `Definitions`: the annotation of its `let`. */
  readonly annotation?: TypeAnnotation;
}

export interface Index extends Node<'index'> {
  readonly target: Value;
  readonly key: Value;
}

export interface Unary extends Node<'unary'> {
  readonly operator: '-' | 'not';
  readonly operand: Value;
}

export interface Binary extends Node<'binary'> {
  readonly operator: BinaryOperator;
  readonly left: Value;
  readonly right: Value;
}

/** A value boundary: the right side of a `let`, or a force in value position. */
export interface Result extends Node<'result'> {
  readonly computation: Computation;
}

/** Error-recovery placeholder for a reported error. It unifies with every type, and is never lowered. */
export type Invalid = Node<'invalid'>;

export type Computation =
  | Return
  | Call
  | Command
  | SourcedCall
  | Load
  | Pipeline
  | Chain
  | If
  | Case
  | Try
  | Guard
  | Within
  | Grant
  | Audit
  | Sequence
  | Invalid;

/** `return v`, or a value alone in command position. */
export interface Return extends Node<'return'> {
  readonly value: Value;
  /** The statement is a value alone, without the `return` keyword. */
  readonly isImplicit?: true;
}

export interface Redirectable {
  readonly redirects: readonly Redirect[];
}

/**
 * Applies a value, or with no arguments forces it: `!$b`, `!{…}` and a bound bare name alone.
 * `work &` is a call of `spawn`, and a bare `exit` has the argument 0.
 */
export interface Call extends Node<'call'>, Redirectable {
  readonly callee: Value;
  /** Whether the callee is a bare name. The arity of a `strict` builtin is enforced only in such a call. */
  readonly bare: boolean;
  /** A spread here is a type error. */
  readonly args: readonly (Value | Spread)[];
}

/** Passes an argument list to a handler, `echo` or an external command. */
export interface Command extends Node<'command'>, Redirectable {
  /** A `name` head is bare or follows a caret; a `path` head, which may start with `~`, skips handlers. */
  readonly head: Node<'name' | 'path'> & { readonly text: string; readonly hasCaret?: true };
  /** A similar name, which the failure suggests if the command is not found. */
  readonly nearName?: string | undefined;
  /** Set if `head` is a builtin with a `commandForm`. The first of `args` is then the program. */
  readonly builtin?: Builtin | undefined;
  readonly args: readonly (Value | Spread)[];
}

/** A call whose bare head a dynamic `source` may have bound. */
export interface SourcedCall extends Node<'sourced-call'> {
  readonly name: string;
  readonly scopes: readonly Binder[];
  /**
   * Runs if none of `scopes` binds `name`. If one does, its value is called with these arguments and
   * redirects.
   */
  readonly otherwise: Call | Command;
}

/** `use` or `source`, called by name with its one argument. */
export interface Load extends Node<'load'>, Redirectable {
  readonly form: 'use' | 'source';
  readonly path: Value;
  /**
   * The linked module, if `path` is a literal and the file exists. Every `use` of one file shares one module.
   */
  readonly module?: Module | undefined;
  /** Set instead of `module` if `path` names JavaScript. */
  readonly javaScript?: JavaScriptModule | undefined;
  /** For `source`: returns the bindings in scope, oldest first, in case the file is compiled at run time. */
  readonly getVisibleBindings: () => readonly ScopeBinding[];
  /** For a linked `source`: the caller's own binder for each of the module's `bindings`. */
  readonly imports: readonly { readonly from: Binder; readonly to: Binder }[];
  /** For a dynamic `source`: the binder of the map of bindings that the file creates. */
  readonly scope?: Binder | undefined;
}

export interface JavaScriptModule {
  /** As written in the `use`. */
  readonly specifier: string;
  /** The real path of its file, or `node:NAME`. */
  readonly path: string;
  readonly package?: {
    /** The bare specifier by which Node imports the file. */
    readonly specifier: string;
    /** Its real path in a `node_modules` directory. Absent if the package refers to itself. */
    readonly root: string | undefined;
    readonly version: string | undefined;
  };
  /** Absent if they are known only after the module is evaluated. */
  readonly exportNames: readonly string[] | undefined;
}

/** The last binding of a name, or the `scope` of a `source`. */
export interface ScopeBinding {
  readonly binder: Binder;
  readonly isSourcedScope: boolean;
}

export interface Pipeline extends Node<'pipeline'> {
  readonly stages: readonly Computation[];
}

/** `a ? b ? c`. */
export interface Chain extends Node<'chain'> {
  readonly arms: readonly Computation[];
}

/** A branch that is a block literal becomes its statement sequence; any other atom is forced. */
export interface If extends Node<'if'> {
  readonly branches: readonly { readonly condition: Value; readonly body: Computation }[];
  readonly otherwise?: Computation | undefined;
}

/** An arm that is not a one-parameter block literal becomes that atom applied to the payload. */
export interface Case extends Node<'case'> {
  readonly scrutinee: Value;
  readonly arms: readonly CaseArm[];
}

export interface CaseArm {
  readonly tag: string;
  readonly span: Span;
  readonly pattern: Pattern;
  readonly body: Computation;
}

export interface Try extends Node<'try'>, Redirectable {
  readonly body: Value;
  readonly handler: Value;
}

export interface Guard extends Node<'guard'>, Redirectable {
  readonly body: Value;
  readonly cleanup: Value;
}

export interface Within extends Node<'within'>, Redirectable {
  readonly options: Value;
  readonly body: Value;
}

export interface Grant extends Node<'grant'>, Redirectable {
  readonly capabilities: Value;
  readonly body: Value;
}

export interface Audit extends Node<'audit'>, Redirectable {
  readonly body: Value;
}

export type Redirect =
  | (Node<'write' | 'stream' | 'append' | 'read' | 'here'> & { readonly fd: number; readonly target: Value })
  | (Node<'duplicate'> & { readonly fd: number; readonly source: number });

/** Its result is that of its last statement, and Unit if that is a binding or there is none. */
export interface Sequence extends Node<'sequence'> {
  readonly statements: readonly Statement[];
}

export type Statement = Let | Definitions | Computation;

export interface Let extends Node<'let'> {
  readonly pattern: Pattern;
  readonly annotation: TypeAnnotation | undefined;
  readonly value: Result;
}

export interface TypeAnnotation {
  readonly type: TypeNode;
  /** The resolved default of each field of `type` that has one. */
  readonly defaults: ReadonlyMap<TypeField, Value>;
  /** The `##` comment above its `let`. */
  readonly doc: string | undefined;
}

/**
 * One strongly connected component of `let name = {…}` bindings, ordered after all the components that it
 * references. Every such binding is in a component, usually a singleton.
 */
export interface Definitions extends Node<'definitions'> {
  readonly members: readonly { readonly binder: Binder; readonly thunk: Thunk }[];
}

export interface Module {
  readonly file: SourceFile;
  /** The file's path relative to the entry's directory, with `/` separators; absolute if the load path is. */
  readonly location: string;
  readonly body: Sequence;
  /** The last top-level binding of each name, private ones too. */
  readonly bindings: readonly Binder[];
  /** The `scope` of each top-level dynamic `source`, in order. */
  readonly scopes: readonly Binder[];
}

export interface Program {
  readonly entry: Module;
  /** Every module that a `use` links. One that is sourced appears only at its `Load`. */
  readonly used: readonly Module[];
  /** For a file sourced at run time: the caller's bindings that it reads. They are untyped. */
  readonly inherited: readonly Binder[];
  /** The `overridable` builtins for which it declares an alias or a handler. */
  readonly overridden: readonly string[];
}
