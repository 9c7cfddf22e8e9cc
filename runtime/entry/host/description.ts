/** The inferred types of a library, in the form that the compiler embeds in the module. */

import type { LiteralsDescriptor } from '../../features/validation/descriptor.ts';

/** A primitive type, or an index into `LibraryDescription.types`. `variable` matches any plain data. */
export type TypeReference =
  'Unit' | 'Bool' | 'Int' | 'Float' | 'String' | 'Bytes' | 'Handle' | NumericType | 'variable' | number;

/**
 * A type variable that is an operand of arithmetic. A `bigint` is an Int for both. A whole `number` is an Int for
 * `Numeric`, and a Float for `Fractional`, which is an operand of `/`.
 */
export type NumericType = 'Numeric' | 'Fractional';

export type CompoundType =
  CollectionType | LabeledType | FunctionType | VariableType | WrapperType | LiteralsDescriptor;

/** A type or row variable, which its index identifies. ral returns the values that it was given for it. */
export interface VariableType {
  readonly kind: 'Variable';
  readonly isRow?: true;
  /** Its values reach an external command, or a string. */
  readonly bound?: 'argument' | 'text';
}

/** `Nullable` adds `null` to `element`. `Unchecked` is `element` in an argument, and any value in a result. */
export interface WrapperType {
  readonly kind: 'Nullable' | 'Unchecked';
  readonly element: TypeReference;
}

export interface CollectionType {
  readonly kind: 'List' | 'Map';
  readonly element: TypeReference;
}

export interface LabeledType {
  readonly kind: 'Record' | 'Variant';
  readonly labels: readonly (readonly [label: string, type: TypeReference])[];
  /** The variable of an open row, which allows other labels. */
  readonly rest?: number;
  /** An argument may be the payload of `just`, or `null` or `undefined` for `none`. */
  readonly isOption?: true;
  /** The fields that have a default, so that a caller may omit them. */
  readonly optionalLabels?: readonly string[];
}

export interface FunctionType {
  readonly kind: 'Function';
  readonly parameters: readonly TypeReference[];
  /** `stdout` if the function's payload is its output. */
  readonly result: TypeReference | 'stdout';
}

export interface BindingDescription {
  /** The ral identifier. */
  readonly name: string;
  /** The JavaScript identifier. */
  readonly key: string;
  readonly type: TypeReference;
  readonly parameters?: readonly string[];
}

export interface LibraryDescription {
  readonly types: readonly CompoundType[];
  /** Every public top-level binding. */
  readonly bindings: readonly BindingDescription[];
  /** The type of the script's last statement. */
  readonly value: TypeReference;
  /** The builtins that it calls, and that only a handler in its own source can replace. */
  readonly unmockableNames?: readonly string[];
  /** The commands and builtins that a host's handler can replace, sorted. */
  readonly mockableNames: readonly string[];
  /** False if it may also run a command that `mockableNames` omits. */
  readonly isCommandListComplete: boolean;
}

export function findLabelType({ labels }: LabeledType, expectedLabel: string): TypeReference | undefined {
  return labels.find(([label]) => label === expectedLabel)?.[1];
}

/** Whether an argument of `reference` may be any value, including `undefined`. */
export function isUnboundedType(reference: TypeReference, types: readonly CompoundType[]): boolean {
  if (typeof reference !== 'number') return reference === 'variable';
  const type = types[reference]!;
  if (type.kind === 'Unchecked') return isUnboundedType(type.element, types);
  return type.kind === 'Variable' && type.bound === undefined;
}

export function formatAlternatives(values: readonly string[]): string {
  return values.map((value) => `'${value}'`).join(' or ');
}

export function getDefaultParameterName(index: number): string {
  return `argument${index + 1}`;
}
