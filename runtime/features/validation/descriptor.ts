import type { Value } from '../../values/value.ts';

/**
 * An annotated type as plain data: objects, arrays, strings and booleans, which emitted code passes to the
 * validator. `Default` represents the default of a field, which is a ral value at run time.
 */
export type TypeDescriptor<Default = Value> =
  | ScalarDescriptor
  | LiteralsDescriptor
  | ContainerDescriptor<Default>
  | RecordDescriptor<Default>
  | VariantDescriptor<Default>
  | FunctionDescriptor<Default>
  | RecursiveDescriptor<Default>
  | VariableDescriptor;

export interface ScalarDescriptor {
  readonly kind: 'Unit' | 'Bool' | 'Int' | 'Float' | 'String' | 'Bytes';
}

/** `'staging' | 'production'` */
export interface LiteralsDescriptor {
  readonly kind: 'Literals';
  readonly values: readonly string[];
}

/** `[a]`, `Map a`, `Option a`, `Stream a` or `Handle a` */
export interface ContainerDescriptor<Default = Value> {
  readonly kind: 'List' | 'Map' | 'Option' | 'Stream' | 'Handle';
  readonly element: TypeDescriptor<Default>;
}

export interface RecordDescriptor<Default = Value> {
  readonly kind: 'Record';
  /** In the order written. */
  readonly fields: readonly FieldDescriptor<Default>[];
  /** The row variable of `[name: String, ...r]`. */
  readonly rest?: string;
  /** For the outermost type: the `##` comment of the `let`. */
  readonly comment?: string;
}

export interface FieldDescriptor<Default = Value> {
  readonly name: string;
  readonly type: TypeDescriptor<Default>;
  /** Replaces an absent or null field. It is converted to `type` like any other value. */
  readonly default?: Default;
  /** The lines of the field's `##` comment, without their markers, joined by LF. */
  readonly comment?: string;
}

export interface VariantDescriptor<Default = Value> {
  readonly kind: 'Variant';
  readonly cases: readonly CaseDescriptor<Default>[];
  /** The row variable of an open variant, which accepts any other tag. */
  readonly rest?: string;
}

export interface CaseDescriptor<Default = Value> {
  /** Without its backtick. */
  readonly tag: string;
  readonly payload?: TypeDescriptor<Default>;
}

/** A function or, with no parameters, a block. */
export interface FunctionDescriptor<Default = Value> {
  readonly kind: 'Function';
  readonly parameters: readonly TypeDescriptor<Default>[];
  /** Absent if the result is `bytes`. */
  readonly result?: TypeDescriptor<Default>;
}

/** `([children: [a]] as a)`. In `body`, the variable `name` is this type. */
export interface RecursiveDescriptor<Default = Value> {
  readonly kind: 'Recursive';
  readonly name: string;
  readonly body: TypeDescriptor<Default>;
}

/** A type variable. Unless a recursive type binds it, it accepts any value. */
export interface VariableDescriptor {
  readonly kind: 'Variable';
  readonly name: string;
}

/** What a decoder of text produces, which restricts its annotation. */
export type TextForm = 'arguments' | 'variables' | 'rows' | 'settings';

/** Whether a record may omit `field`. */
export function isOptionalField(field: FieldDescriptor<unknown>): boolean {
  const { kind } = field.type.kind === 'Recursive' ? field.type.body : field.type;
  return field.default !== undefined || kind === 'Option';
}
