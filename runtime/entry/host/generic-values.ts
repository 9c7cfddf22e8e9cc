/** Lets a generic function return the JavaScript value that it was given, although ral computes with a copy. */
import type { Value } from '../../values/value.ts';

/** Makes `target` the `this` of a subclass's constructor, which then adds its private fields to `target`. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- only its constructor's result matters
class ExistingObject {
  constructor(target: object) {
    return target;
  }
}

/**
 * A ral value that is a copy of a JavaScript value. ral code cannot see or copy a private field, and adding one
 * is much cheaper than a `WeakMap` entry.
 */
export class CopiedValue extends ExistingObject {
  #original: unknown;

  /** Records that `converted` is a copy of `original`, and returns `converted`. A primitive is not recorded. */
  static record(converted: Value, original: unknown): Value {
    if (typeof converted === 'object' && converted !== null && !(#original in converted))
      new CopiedValue(converted).#original = original;
    return converted;
  }

  static hasOriginal(value: Value): value is Value & CopiedValue {
    return typeof value === 'object' && value !== null && #original in value;
  }

  static getOriginal(copy: CopiedValue): unknown {
    return copy.#original;
  }
}

/** An Int and Unit have no identity, so the JavaScript type that they came from is recorded for each variable. */
export interface PrimitiveTypes {
  integer?: 'number' | 'bigint';
  unit?: 'null' | 'undefined';
}

/** The index of a variable in the type table, or that of a row variable and the label of one of its fields. */
export type VariableKey = number | `${number}.${string}`;

/** The variables that have received a value in one call. */
export class VariableBindings {
  private bindings: Map<VariableKey, PrimitiveTypes> | undefined;

  /** A function that a call returns has that call's variables, and binds its own anew at each call. */
  constructor(outer?: VariableBindings) {
    this.bindings =
      outer?.bindings && new Map([...outer.bindings].map(([key, types]) => [key, { ...types }]));
  }

  find(variable: VariableKey): PrimitiveTypes | undefined {
    return this.bindings?.get(variable);
  }

  bind(variable: VariableKey): PrimitiveTypes {
    let types = this.find(variable);
    if (!types) (this.bindings ??= new Map()).set(variable, (types = {}));
    return types;
  }
}
