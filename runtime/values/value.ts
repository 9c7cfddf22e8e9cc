/**
 * The representation of ral values. Native JavaScript values are used where possible, so that emitted code is
 * idiomatic: Unit is `null`, a list literal is an array, and a record is an object. No value is observably
 * mutated, and none is `undefined`.
 */
export type Value = null | boolean | Int | string | Uint8Array | List | RalMap | Boxed;

/**
 * A number while it is a safe integer (never -0), and a bigint only beyond that. Only the JSON decoder
 * creates one outside the 64-bit range; arithmetic rejects it.
 */
export type Int = number | bigint;

export type List = readonly Value[] | ListView;

export type RalMap = Fields | MapView;

/**
 * Marks a plain object as decoded, so that encoders keep its key order. The keys in this property come
 * first, and the others follow in insertion order. Object spread copies it, so updates need no extra code.
 */
export const KEY_ORDER: unique symbol = /* @__PURE__ */ Symbol('keyOrder');

/** A record or small map: the own properties of a plain object. A tag key keeps its backtick. */
export interface Fields {
  readonly [key: string]: Value;
}

export interface DecodedFields extends Fields {
  readonly [KEY_ORDER]?: readonly string[];
}

export type Kind =
  | 'Unit'
  | 'Bool'
  | 'Int'
  | 'Float'
  | 'String'
  | 'Bytes'
  | 'List'
  | 'Map'
  | 'Variant'
  | 'Block'
  | 'Lambda'
  | 'Native'
  | 'Handle';

/** The base class of values that have no native JavaScript representation. */
export abstract class Boxed {
  abstract get kind(): Kind;

  /** The source text of a decoded number that a double cannot represent. Every text conversion uses it. */
  declare readonly sourceText?: string;
}

/**
 * Makes the instances of `subclass` inherit from `base`, for the classes that emitted code constructs. `extends`
 * would need a call of `super`, which V8 does not optimize once it is inlined into a `try`.
 */
export function inheritPrototype<Subclass extends { prototype: object }>(
  base: typeof Boxed,
  subclass: Subclass,
): Subclass {
  Object.setPrototypeOf(subclass.prototype, base.prototype);
  return subclass;
}

/** Boxed so that 2.0 is not 2. Always finite. */
export const Float = /* @__PURE__ */ inheritPrototype(
  Boxed,
  class Float implements Boxed {
    declare readonly sourceText?: string;

    constructor(readonly value: number) {}

    get kind(): Kind {
      return 'Float';
    }
  },
);
export type Float = InstanceType<typeof Float>;

export const Variant = /* @__PURE__ */ inheritPrototype(
  Boxed,
  class Variant implements Boxed {
    constructor(
      /** Without its backtick. */
      readonly tag: string,
      readonly payload?: Value,
    ) {}

    get kind(): Kind {
      return 'Variant';
    }
  },
);
export type Variant = InstanceType<typeof Variant>;

/** A persistent list that shares storage with the lists or the text from which it was derived. */
export abstract class ListView extends Boxed {
  abstract readonly length: number;
  abstract get(index: number): Value;
  abstract toArray(): readonly Value[];

  /** Like `get`, but returns undefined for an `index` past the end. */
  findItem(index: number): Value | undefined {
    return index < this.length ? this.get(index) : undefined;
  }

  get kind(): Kind {
    return 'List';
  }
}

/** A persistent map that shares storage with the maps from which it was derived. */
export abstract class MapView extends Boxed {
  abstract readonly size: number;
  abstract get(key: string): Value | undefined;
  /** In code point order. */
  abstract keys(): readonly string[];

  getUnorderedKeys(): readonly string[] {
    return this.keys();
  }

  /** In the order that encoders write them. */
  getEncodingKeys(): readonly string[] {
    return this.keys();
  }

  get kind(): Kind {
    return 'Map';
  }
}

/** A builtin that upstream implements natively, and the arguments to which it has been partially applied. */
export interface Native {
  readonly name: string;
  readonly boundArguments: readonly Value[];
}

/** A block, lambda or handle. It cannot be encoded, and has only a textual description. */
export abstract class Opaque extends Boxed {
  abstract describe(): string;

  /** Defined only for builtins, which are the only comparable opaque values. */
  get native(): Native | undefined {
    return undefined;
  }
}

export function getKind(value: Value): Kind {
  switch (typeof value) {
    case 'string':
      return 'String';
    case 'number':
    case 'bigint':
      return 'Int';
    case 'boolean':
      return 'Bool';
    case 'object':
      if (value === null) return 'Unit';
      if (value instanceof Boxed) return value.kind;
      if (Array.isArray(value)) return 'List';
      return value instanceof Uint8Array ? 'Bytes' : 'Map';
  }
}
