/** The syntax tree of type notation, for annotations and for the declarations of builtins. */
import type { Atom } from './ast.ts';
import type { Span } from './diagnostic.ts';

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

/** The `TYPE` of `let PATTERN: TYPE = COMMAND`. */
export interface Annotation {
  readonly type: TypeNode;
}

export type TypeNode =
  | NamedType
  | AppliedType
  | TypeVariable
  | LiteralUnion
  | RecordType
  | VariantType
  | ThunkType
  | RecursiveType
  | GroupedType;

export const TYPE_NAMES = ['Unit', 'Bool', 'Int', 'Float', 'String', 'Bytes', 'Error'] as const;
export const TYPE_CONSTRUCTORS = ['Map', 'Option', 'Stream', 'Handle'] as const;

/** The name of a `TypeVariable` that stands for whatever the checker infers. */
export const WILDCARD = '_';

export interface NamedType extends Node<'named'> {
  readonly name: (typeof TYPE_NAMES)[number];
}

/** A constructor with its argument. `[a]` has the name `List`. */
export interface AppliedType extends Node<'applied'> {
  readonly name: (typeof TYPE_CONSTRUCTORS)[number] | 'List';
  readonly element: TypeNode;
}

/** A variable for a type, a row or a route, or `WILDCARD`. */
export interface TypeVariable extends Node<'variable'> {
  readonly name: string;
}

export interface LiteralUnion extends Node<'union'> {
  readonly members: readonly { readonly span: Span; readonly value: string }[];
}

export interface RecordType extends Node<'record'> {
  readonly fields: readonly TypeField[];
  readonly rest: TypeVariable | undefined;
}

export interface TypeField extends Node<'field'> {
  /** A tag key includes its backtick. */
  readonly key: string;
  readonly keySpan: Span;
  readonly type: TypeNode;
  readonly fallback: Atom | undefined;
  /** The `##` comment above it, or else the one that ends its line. */
  readonly doc: string | undefined;
}

export interface VariantType extends Node<'variant'> {
  readonly cases: readonly TypeCase[];
  readonly rest: TypeVariable | undefined;
}

export interface TypeCase extends Node<'case'> {
  readonly tag: string;
  readonly payload: TypeNode | undefined;
}

/** `{A -> B -> result}`. */
export interface ThunkType extends Node<'thunk'> {
  readonly parameters: readonly TypeNode[];
  readonly result: TypeNode | Node<'bytes'>;
  /** The `m` of `result @m`. */
  readonly route: TypeVariable | undefined;
}

/** `(body as variable)`: inside `body`, `variable` stands for the whole type. */
export interface RecursiveType extends Node<'recursive'> {
  readonly body: TypeNode;
  readonly variable: TypeVariable;
}

/** `(body)`. */
export interface GroupedType extends Node<'group'> {
  readonly body: TypeNode;
}

/** Returns `type` without its enclosing parentheses, and without the binder of a recursive type. */
export function unwrapType(type: TypeNode): Exclude<TypeNode, GroupedType | RecursiveType> {
  return type.kind === 'group' || type.kind === 'recursive' ? unwrapType(type.body) : type;
}

/** Returns `root` and the types inside it, except those inside a type for which `isEntered` is false. */
export function listTypes(root: TypeNode, isEntered: (type: TypeNode) => boolean = () => true): TypeNode[] {
  const types = [root];
  for (const type of types) if (isEntered(type)) for (const child of getChildTypes(type)) types.push(child);
  return types;
}

/** Returns the fields of the record types among `listTypes(root, isEntered)`. */
export function listFields(root: TypeNode, isEntered?: (type: TypeNode) => boolean): TypeField[] {
  return listTypes(root, isEntered).flatMap((type) => (type.kind === 'record' ? type.fields : []));
}

function getChildTypes(type: TypeNode): readonly TypeNode[] {
  switch (type.kind) {
    case 'named':
    case 'variable':
    case 'union':
      return [];
    case 'applied':
      return [type.element];
    case 'record':
      return type.fields.map((field) => field.type);
    case 'variant':
      return type.cases.flatMap(({ payload }) => payload ?? []);
    case 'thunk':
      return type.result.kind === 'bytes' ? type.parameters : [...type.parameters, type.result];
    case 'recursive':
    case 'group':
      return [type.body];
  }
}
