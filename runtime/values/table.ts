import { sortStrings } from './strings.ts';
import type { Value } from './value.ts';

/**
 * The previous values of one key, oldest first, as pairs: the version at which a value was replaced, then the
 * value.
 */
type History = Value[];

/**
 * A partially persistent hash table: every earlier version can be read. Keys are assigned slots in insertion
 * order and are never removed, so a key count and a version number identify an earlier state.
 */
export class Table {
  /** The number of writes so far. */
  version = 0;
  /** The number of updates to older versions since one of them was last copied. */
  overlayUpdateCount = 0;
  /** The overwrites that are not yet in `histories`, as triples: the slot, the version and the replaced value. */
  private overwriteLog: Value[] = [];
  /** Indexed by slot. It is filled only when an earlier version is read, which most programs never do. */
  private readonly histories: (History | undefined)[] = [];
  /** The first `sortedKeyCache.length` keys, sorted. */
  private sortedKeyCache: readonly string[] = [];
  /** The key that was last read, and its slot. An update usually writes the key that it has just read. */
  private lastKey: string | undefined = undefined;
  private lastSlot = 0;

  constructor(
    private readonly slots = new Map<string, number>(),
    private readonly values: Value[] = [],
  ) {}

  get size(): number {
    return this.values.length;
  }

  write(key: string, value: Value): void {
    const slot = key === this.lastKey ? this.lastSlot : this.slots.get(key);
    if (slot === undefined) {
      this.slots.set(key, this.values.length);
      this.values.push(value);
    } else {
      this.overwriteLog.push(slot, this.version, this.values[slot] as Value);
      this.values[slot] = value;
    }
    this.version++;
  }

  read(key: string, count: number, version: number): Value | undefined {
    const slot = this.slots.get(key);
    if (slot === undefined || slot >= count) return undefined;
    this.lastKey = key;
    this.lastSlot = slot;
    const history = version === this.version ? undefined : this.getHistory(slot);
    const replaced = history && findReplacedValue(history, version);
    return replaced === undefined ? this.values[slot] : replaced;
  }

  /**
   * Returns a table with the current entries and no history. It takes over `slots`, so this table must not be
   * written again: its version advances, which makes every map that refers to it an earlier version.
   */
  createSuccessor(): Table {
    this.version++;
    return new Table(this.slots, this.values.slice());
  }

  private getHistory(slot: number): History | undefined {
    if (this.overwriteLog.length > 0) this.indexOverwrites();
    return this.histories[slot];
  }

  private indexOverwrites(): void {
    const { overwriteLog, histories } = this;
    this.overwriteLog = [];
    for (let index = 0; index < overwriteLog.length; index += 3) {
      const slot = overwriteLog[index] as number;
      while (histories.length <= slot) histories.push(undefined);
      (histories[slot] ??= []).push(overwriteLog[index + 1] as number, overwriteLog[index + 2] as Value);
    }
  }

  /** Returns the first `count` keys, in insertion order. */
  keys(count: number): string[] {
    const keys: string[] = [];
    for (const key of this.slots.keys()) {
      if (keys.length === count) break;
      keys.push(key);
    }
    return keys;
  }

  getSortedKeys(count: number): readonly string[] {
    const { sortedKeyCache } = this;
    if (count < sortedKeyCache.length) return sortStrings(this.keys(count));
    // Sorting a mostly sorted array takes linear time.
    if (count > sortedKeyCache.length)
      this.sortedKeyCache = sortStrings(sortedKeyCache.concat(this.keys(count).slice(sortedKeyCache.length)));
    return this.sortedKeyCache;
  }
}

/** Returns the first value replaced at or after `version`, which was the current value in that version. */
function findReplacedValue(history: History, version: number): Value | undefined {
  let low = 0;
  let high = history.length / 2;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((history[2 * middle] as number) < version) low = middle + 1;
    else high = middle;
  }
  return history[2 * low + 1];
}
