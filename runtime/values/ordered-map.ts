import type { KeySequence } from './key-sequence.ts';
import { inheritNotation } from './map-notation.ts';
import type { TableMap } from './table-map.ts';
import { MapView, type Value } from './value.ts';

/** A decoded map that is large or was updated by a computed key. `sequence` is its source order. */
export class OrderedMap extends MapView {
  constructor(
    readonly entries: TableMap,
    readonly sequence: KeySequence,
  ) {
    super();
    // Repeated merges accumulate duplicate keys. This bounds their memory in amortized constant time.
    if (sequence.length > 2 * entries.size) sequence.toArray();
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: string): Value | undefined {
    return this.entries.get(key);
  }

  keys(): readonly string[] {
    return this.entries.keys();
  }

  override getUnorderedKeys(): readonly string[] {
    return this.entries.getUnorderedKeys();
  }

  override getEncodingKeys(): readonly string[] {
    return this.sequence.toArray();
  }

  with(key: string, value: Value): OrderedMap {
    const entries = this.entries.with(key, value);
    const sequence = entries.size > this.size ? this.sequence.concat([key]) : this.sequence;
    return inheritNotation(new OrderedMap(entries, sequence), this);
  }
}
