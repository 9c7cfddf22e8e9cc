type Part = readonly string[] | KeySequence;

/**
 * A persistent sequence of map keys with constant-time concatenation. A key may occur in several
 * parts; its first occurrence determines its index.
 */
export class KeySequence {
  private indexes: Map<string, number> | undefined = undefined;
  /** The number of keys, including duplicates. */
  length = 0;

  /** The keys within each array of `parts` must be distinct. */
  constructor(private parts: readonly Part[]) {
    for (const part of parts) this.length += part.length;
  }

  concat(suffix: Part): KeySequence {
    return new KeySequence([this, suffix]);
  }

  /** Returns the distinct keys, and replaces the parts by them. */
  toArray(): readonly string[] {
    const [first] = this.parts;
    if (this.parts.length === 1 && Array.isArray(first)) return first;
    const distinctKeys = new Set<string>();
    const pending: Part[] = [this];
    for (let part; (part = pending.pop());) {
      if (part instanceof KeySequence) pending.push(...part.parts.toReversed());
      else for (const key of part) distinctKeys.add(key);
    }
    const keys = [...distinctKeys];
    this.parts = [keys];
    this.length = keys.length;
    return keys;
  }

  /** Returns `keys`, all of which must be in this sequence, in its order. */
  sortKeys(keys: readonly string[]): string[] {
    const indexes = (this.indexes ??= new Map(this.toArray().map((key, index) => [key, index])));
    return keys.toSorted((a, b) => indexes.get(a)! - indexes.get(b)!);
  }
}
