import { compactArray } from '../../syntax/lists.ts';
import type { TypeField } from '../../syntax/type-ast.ts';

/**
 * Types are graphs, and may be cyclic: a stream's tail has the type of the stream. Value types, computation
 * types, rows and routes are four sorts that inference never mixes. All share one node layout, so that
 * instantiation, generalization and unification are each implemented once.
 */
export type Type = Variable | Scalar | Container | LabeledType | Thunk;
export type ComputationType = Variable | Arrow | ReturnerType;
export type Row = Variable | FieldRow | ClosedRow;
export type Route = Variable | GroundRoute;
export type Term = Type | ComputationType | Row | Route;

interface Node<Kind extends string, Parts extends readonly unknown[] = []> {
  readonly kind: Kind;
  parts: Parts;
  /**
   * For a variable, its `let` nesting level; for any other node, an upper bound on the levels of its
   * subterms.
   */
  level: number;
  /** The union-find link of a solved variable. Call `resolveTerm` before inspecting a node. */
  solution: Term | undefined;
  /** For a row: maps each label to its index in `parts`. */
  labels: Map<string, number> | undefined;
  /** During instantiation: this node's copy in the instance. */
  copy: Term | undefined;
  /**
   * Only in an imported program. A `certain` node is the type of values of several kinds, such as the key and the
   * value of a pair from `entries`, so its solution does not describe them all. A `possible` node is the type of a
   * list's elements, and becomes `certain` if that list is such a pair.
   */
  heterogeneity?: 'possible' | 'certain';
}

export type Variable = Node<'variable'>;
export interface Scalar extends Node<'Unit' | 'Bool' | 'Int' | 'Float' | 'String' | 'Bytes'> {
  /** Only in a declared type: the strings of a literal union. */
  readonly members?: readonly string[];
}
export type Container = Node<'List' | 'Map' | 'Handle', [element: Type]>;
export interface LabeledType extends Node<'Record' | 'Variant', [row: Row]> {
  /** Only in a declared type: the fields as they are written, with their defaults and comments. */
  readonly writtenFields?: ReadonlyMap<string, TypeField>;
}
/** A block or function. */
export type Thunk = Node<'Thunk', [body: ComputationType]>;
/** A function type: a computation that takes an argument. */
export type Arrow = Node<'arrow', [parameter: Type, result: ComputationType]>;
/**
 * The `F` type of call-by-push-value: a computation that takes no further argument. Its route determines
 * whether its payload is its result or its output.
 */
export type ReturnerType = Node<'returner', [route: Route, result: Type]>;
export type GroundRoute = Node<'value' | 'bytes'>;
export type ClosedRow = Node<'closed'>;

/** A row segment. A field shadows any field with the same label in the tail. */
export interface FieldRow extends Node<'fields', [rest: Row, ...fields: Type[]]> {
  labels: Map<string, number>;
}

export type Field = readonly [label: string, type: Type];

/** The level of a quantified variable, and of every node that contains one. */
export const GENERIC_LEVEL = 2 ** 29;

export function createTypeNode<Created extends Term>(
  kind: Created['kind'],
  parts: Created['parts'],
  level: number,
  labels?: Map<string, number>,
): Created {
  return { kind, parts, level, solution: undefined, labels, copy: undefined } as Created;
}

function createCompoundNode<Created extends Term>(kind: Created['kind'], parts: Created['parts']): Created {
  let level = 0;
  for (let index = 0; index < parts.length; index++) {
    level = Math.max(level, resolveTerm(parts[index]!).level);
  }
  return createTypeNode(kind, parts, level);
}

const NO_PARTS: [] = [];

export const UNIT = createTypeNode<Scalar>('Unit', NO_PARTS, 0);
export const BOOL = createTypeNode<Scalar>('Bool', NO_PARTS, 0);
export const INT = createTypeNode<Scalar>('Int', NO_PARTS, 0);
export const FLOAT = createTypeNode<Scalar>('Float', NO_PARTS, 0);
export const STRING = createTypeNode<Scalar>('String', NO_PARTS, 0);
/** The type of an error record's `stdout`: a String field that a matching record may omit. */
export const OPTIONAL_STRING = createTypeNode<Scalar>('String', NO_PARTS, 0);
export const BYTES = createTypeNode<Scalar>('Bytes', NO_PARTS, 0);
export const CLOSED_ROW = createTypeNode<ClosedRow>('closed', NO_PARTS, 0);
export const VALUE_ROUTE = createTypeNode<GroundRoute>('value', NO_PARTS, 0);
export const BYTES_ROUTE = createTypeNode<GroundRoute>('bytes', NO_PARTS, 0);
/** The one byte-routed computation type: that of externals, `echo` and the encoders. */
export const BYTES_RETURNER = createReturnerType(BYTES_ROUTE, UNIT);

export function createTypeVariable(level: number): Variable {
  return createTypeNode('variable', NO_PARTS, level);
}

export function createListType(element: Type): Container {
  return createCompoundNode('List', [element]);
}

export function createMapType(element: Type): Container {
  return createCompoundNode('Map', [element]);
}

export function createHandleType(result: Type): Container {
  return createCompoundNode('Handle', [result]);
}

export function createRecordType(fields: Iterable<Field>, rest: Row): LabeledType {
  return createCompoundNode('Record', [createRow(fields, rest)]);
}

/** The labels of `payloads` are tags without their backticks. */
export function createVariantType(payloads: Iterable<Field>, rest: Row): LabeledType {
  return createCompoundNode('Variant', [createRow(payloads, rest)]);
}

export function createThunkType(body: ComputationType): Thunk {
  return createCompoundNode('Thunk', [body]);
}

export function createArrowType(parameter: Type, result: ComputationType): Arrow {
  return createCompoundNode('arrow', [parameter, result]);
}

export function createFunctionType(parameters: readonly Type[], result: ComputationType): ComputationType {
  return parameters.reduceRight((rest, parameter) => createArrowType(parameter, rest), result);
}

/** Returns a function type with `arity` parameters, whose parameters and result are fresh variables. */
export function createUnknownFunctionType(arity: number, level: number): ComputationType {
  return arity === 0
    ? createTypeVariable(level)
    : createArrowType(createTypeVariable(level), createUnknownFunctionType(arity - 1, level));
}

export function createReturnerType(route: Route, result: Type): ReturnerType {
  return createCompoundNode('returner', [route, result]);
}

export function createValueReturner(result: Type): ReturnerType {
  return createReturnerType(VALUE_ROUTE, result);
}

/** If `fields` repeats a label, the last one wins. */
export function createRow(fields: Iterable<Field>, rest: Row): Row {
  const parts: FieldRow['parts'] = [rest];
  let labels: Map<string, number> | undefined;
  for (const field of fields) {
    labels ??= new Map();
    const index = labels.get(field[0]) ?? parts.length;
    labels.set(field[0], index);
    parts[index] = field[1];
  }
  if (!labels) return rest;
  const row = createCompoundNode<FieldRow>('fields', compactArray(parts) as FieldRow['parts']);
  row.labels = labels;
  return row;
}

/** Union-find `find` with path compression: returns the representative of `term`. */
export function resolveTerm<Sort extends Term>(term: Sort): Sort {
  if (term.solution === undefined) return term;
  let root: Term = term.solution;
  while (root.solution) root = root.solution;
  for (let step: Term = term; step.solution;) {
    const next: Term = step.solution;
    step.solution = root;
    step = next;
  }
  return root as Sort;
}
