import { ListView, type List, type Value } from './value.ts';

/**
 * A persistent list. While only the newest version is extended, it is one slice of a shared store, which
 * grows in place at either end in constant time. Extending a version whose end another version has already
 * extended starts a new slice. An AVL tree concatenates the slices, so no operation costs more than O(log n).
 */
export type Rope = Slice | Branch;

/** A list of up to this length is cheaper to copy than to share. */
export const MAX_COPY_LENGTH = 16;

/** A store is append-only at both ends, so existing slices never change. */
interface Store {
  /**
   * The items at indexes -1, -2, …. Absent if `back` is the array of a plain list, which must not be mutated.
   */
  readonly front: Value[] | undefined;
  /** The items at indexes 0, 1, …. */
  readonly back: Value[];
}

class Slice extends ListView {
  private flattened: readonly Value[] | undefined = undefined;

  constructor(
    readonly store: Store,
    readonly start: number,
    readonly length: number,
  ) {
    super();
  }

  get height(): number {
    return 0;
  }

  get(index: number): Value {
    const storeIndex = this.start + index;
    return (storeIndex >= 0 ? this.store.back[storeIndex] : this.store.front![~storeIndex]) as Value;
  }

  toArray(): readonly Value[] {
    const { store, start, length } = this;
    return (this.flattened ??= start >= 0 ? store.back.slice(start, start + length) : flattenRope(this));
  }
}

/** The heights of `left` and `right` differ by at most one. */
class Branch extends ListView {
  readonly length: number;
  readonly height: number;
  private flattened: readonly Value[] | undefined = undefined;

  constructor(
    readonly left: Rope,
    readonly right: Rope,
  ) {
    super();
    this.length = left.length + right.length;
    this.height = Math.max(left.height, right.height) + 1;
  }

  get(index: number): Value {
    const { left, right, flattened } = this;
    if (flattened) return flattened[index] as Value;
    return index < left.length ? left.get(index) : right.get(index - left.length);
  }

  toArray(): readonly Value[] {
    return (this.flattened ??= flattenRope(this));
  }
}

function flattenRope(rope: Rope): Value[] {
  const items = new Array<Value>(rope.length);
  copyInto(items, 0, rope);
  return items;
}

function copyInto(items: Value[], offset: number, rope: Rope): void {
  if (rope instanceof Branch) {
    copyInto(items, offset, rope.left);
    copyInto(items, offset + rope.left.length, rope.right);
  } else {
    for (let index = 0; index < rope.length; index++) items[offset + index] = rope.get(index);
  }
}

export function toRope(list: List): Rope {
  if (list instanceof Slice || list instanceof Branch) return list;
  const back = (list instanceof ListView ? list.toArray() : list) as Value[];
  return new Slice({ front: undefined, back }, 0, back.length);
}

function createGrowableSlice(items: Value[]): Slice {
  return new Slice({ front: [], back: items }, 0, items.length);
}

/**
 * A store stops growing once most of it is outside the slice, so that a queue's removed items can be
 * collected.
 */
function canGrow({ store: { front, back }, length }: Slice): boolean {
  return front !== undefined && front.length + back.length <= 2 * length + 16 * MAX_COPY_LENGTH;
}

export function appendToRope(rope: Rope, item: Value): Rope {
  if (rope instanceof Branch) return concatRopes(rope.left, appendToRope(rope.right, item));
  const { store, start, length } = rope;
  if (start + length === store.back.length && canGrow(rope)) {
    store.back.push(item);
    return new Slice(store, start, length + 1);
  }
  return length <= MAX_COPY_LENGTH
    ? createGrowableSlice([...flattenRope(rope), item])
    : new Branch(rope, createGrowableSlice([item]));
}

export function prependToRope(item: Value, rope: Rope): Rope {
  if (rope instanceof Branch) return concatRopes(prependToRope(item, rope.left), rope.right);
  const { store, start, length } = rope;
  if (canGrow(rope) && start + store.front!.length === 0) {
    store.front!.push(item);
    return new Slice(store, start - 1, length + 1);
  }
  return length <= MAX_COPY_LENGTH
    ? createGrowableSlice([item, ...flattenRope(rope)])
    : new Branch(createGrowableSlice([item]), rope);
}

export function sliceRope(rope: Rope, start: number, end: number): Rope {
  if (rope instanceof Slice) return new Slice(rope.store, rope.start + start, end - start);
  if (end - start === rope.length) return rope;
  const { left, right } = rope;
  const middle = left.length;
  if (end <= middle) return sliceRope(left, start, end);
  if (start >= middle) return sliceRope(right, start - middle, end - middle);
  return concatRopes(start === 0 ? left : sliceRope(left, start, middle), sliceRope(right, 0, end - middle));
}

export function concatRopes(left: Rope, right: Rope): Rope {
  if (left instanceof Branch && left.height > right.height + 1) {
    return createBalancedBranch(left.left, concatRopes(left.right, right));
  }
  if (right instanceof Branch && right.height > left.height + 1) {
    return createBalancedBranch(concatRopes(left, right.left), right.right);
  }
  return new Branch(left, right);
}

/** Concatenates `left` and `right`, whose heights differ by at most two, with an AVL rotation if needed. */
function createBalancedBranch(left: Rope, right: Rope): Rope {
  if (left.height > right.height + 1) {
    const { left: outer, right: inner } = left as Branch;
    return inner instanceof Branch && inner.height > outer.height
      ? new Branch(new Branch(outer, inner.left), new Branch(inner.right, right))
      : new Branch(outer, new Branch(inner, right));
  }
  if (right.height > left.height + 1) {
    const { left: inner, right: outer } = right as Branch;
    return inner instanceof Branch && inner.height > outer.height
      ? new Branch(new Branch(left, inner.left), new Branch(inner.right, outer))
      : new Branch(new Branch(left, inner), outer);
  }
  return new Branch(left, right);
}
