/**
 * The surface syntax tree. Names are unresolved, and bare words are not yet classified as numbers or
 * commands.
 */
import type { Span } from './diagnostic.ts';
import type { Annotation } from './type-ast.ts';

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

export type Pattern = Node<'wildcard'> | NamePattern | ListPattern | MapPattern;

export interface NamePattern extends Node<'name'> {
  readonly name: string;
}

export interface ListPattern extends Node<'list'> {
  readonly items: readonly Pattern[];
  readonly rest: NamePattern | Node<'wildcard'> | undefined;
}

export interface MapPattern extends Node<'map'> {
  readonly fields: readonly PatternField[];
}

export interface PatternField {
  /** A tag key includes its backtick. */
  readonly key: string;
  readonly keySpan: Span;
  readonly pattern: Pattern;
  readonly fallback: Atom | undefined;
}

export type Atom =
  | Word
  | Tilde
  | Literal
  | Interpolation
  | Variable
  | Force
  | Index
  | Tag
  | Block
  | List
  | MapLiteral
  | Expression
  | Unary
  | Binary;

export interface Word extends Node<'word'> {
  readonly text: string;
}

export interface Tilde extends Node<'tilde'> {
  readonly text: string;
}

/** Quoted text, or a constant inside `$[…]`. An Int is a bigint and a Float a number. */
export interface Literal extends Node<'literal'> {
  readonly value: null | boolean | bigint | number | string;
}

export interface Interpolation extends Node<'interpolation'> {
  readonly parts: readonly Atom[];
}

export interface Variable extends Node<'variable'> {
  readonly name: string;
}

export interface Force extends Node<'force'> {
  readonly operand: Atom;
}

export interface Index extends Node<'index'> {
  readonly target: Atom;
  readonly key: Atom;
}

export interface Tag extends Node<'tag'> {
  readonly tag: string;
  readonly payload: Atom | undefined;
}

export interface Block extends Node<'block'> {
  readonly parameters: readonly Pattern[];
  readonly statements: readonly Statement[];
}

export interface Spread extends Node<'spread'> {
  readonly value: Atom;
}

export interface List extends Node<'list'> {
  readonly items: readonly (Atom | Spread)[];
}

export interface MapLiteral extends Node<'map'> {
  readonly entries: readonly (MapEntry | Spread)[];
}

export interface MapEntry extends Node<'entry'> {
  /** A tag key includes its backtick. */
  readonly key: string | Variable;
  readonly value: Atom;
}

/** `$[…]`, the only form that may contain operators. */
export interface Expression extends Node<'expression'> {
  readonly body: Atom;
}

export interface Unary extends Node<'unary'> {
  readonly operator: '-' | 'not';
  readonly operand: Atom;
}

export type BinaryOperator =
  '||' | '&&' | '==' | '!=' | '<' | '>' | '<=' | '>=' | '+' | '-' | '*' | '/' | '%';

export interface Binary extends Node<'binary'> {
  readonly operator: BinaryOperator;
  readonly left: Atom;
  readonly right: Atom;
}

export type Statement = Let | Computation;

export interface Let extends Node<'let'> {
  readonly pattern: Pattern;
  readonly annotation: Annotation | undefined;
  readonly value: Computation;
  /** The `##` comment above it. */
  readonly doc: string | undefined;
}

export type Computation = Command | Return | If | Case | ScopeForm | Pipeline | Chain | Background | Invalid;

/** The placeholder for a statement with a syntax error. */
export type Invalid = Node<'invalid'>;

export interface Command extends Node<'command'> {
  readonly head: Atom | Caret;
  readonly args: readonly (Atom | Spread)[];
  readonly redirects: readonly Redirect[];
}

export interface Caret extends Node<'caret'> {
  readonly text: string;
}

export interface Return extends Node<'return'> {
  readonly value: Atom | undefined;
}

export interface If extends Node<'if'> {
  readonly branches: readonly Branch[];
  readonly otherwise: Atom | undefined;
}

export interface Branch {
  readonly condition: Atom;
  readonly body: Atom;
}

export interface Case extends Node<'case'> {
  readonly scrutinee: Atom;
  readonly arms: readonly CaseArm[];
}

export interface CaseArm {
  readonly tag: string;
  readonly span: Span;
  readonly body: Atom;
}

export type ScopeKeyword = 'try' | 'guard' | 'within' | 'grant' | 'audit';

export interface ScopeForm extends Node<'scope'> {
  readonly keyword: ScopeKeyword;
  /** One for `audit`, and two for the others. */
  readonly operands: readonly Atom[];
  readonly redirects: readonly Redirect[];
}

export interface Pipeline extends Node<'pipeline'> {
  readonly stages: readonly Computation[];
}

export interface Chain extends Node<'chain'> {
  readonly arms: readonly Computation[];
}

export interface Background extends Node<'background'> {
  readonly body: Computation;
}

export type Redirect = TargetRedirect | DuplicateRedirect;

export interface TargetRedirect extends Node<'write' | 'stream' | 'append' | 'read' | 'here'> {
  readonly fd: number;
  readonly target: Atom;
}

export interface DuplicateRedirect extends Node<'duplicate'> {
  readonly fd: number;
  readonly source: number;
}
