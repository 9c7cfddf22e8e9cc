import { sortStrings } from './strings.ts';
import { Table } from './table.ts';
import { findInTreap, forEachKey, insertIntoTreap, type Treap } from './treap.ts';
import { MapView, type Value } from './value.ts';

/** The number of updates allowed, in addition to those proportional to the size, before a table is copied. */
const BASE_UPDATE_LIMIT = 64;

/**
 * A persistent map: one version of a shared `Table`. The newest version writes to the table in constant time.
 * An older version stores its updates in the treap `overlay`, in O(log n).
 */
export class TableMap extends MapView {
  private sortedKeyCache: readonly string[] | undefined = undefined;

  private constructor(
    private readonly table: Table,
    private readonly version: number,
    /** The number of the table's keys that exist in this version. */
    private readonly tableKeyCount: number,
    private readonly overlay: Treap,
    readonly size: number,
  ) {
    super();
  }

  static fromTable(table: Table): TableMap {
    const tableKeyCount = table.size;
    return new TableMap(table, table.version, tableKeyCount, undefined, tableKeyCount);
  }

  get(key: string): Value | undefined {
    const value = this.overlay && findInTreap(this.overlay, key);
    return value === undefined ? this.table.read(key, this.tableKeyCount, this.version) : value;
  }

  keys(): readonly string[] {
    const { table, tableKeyCount, size } = this;
    return (this.sortedKeyCache ??=
      size === tableKeyCount ? table.getSortedKeys(tableKeyCount) : sortStrings(this.getUnorderedKeys()));
  }

  override getUnorderedKeys(): string[] {
    const { table, tableKeyCount, version } = this;
    const keys = table.keys(tableKeyCount);
    forEachKey(this.overlay, (key) => {
      if (table.read(key, tableKeyCount, version) === undefined) keys.push(key);
    });
    return keys;
  }

  with(key: string, value: Value): TableMap {
    const { table, version, size } = this;
    if (version !== table.version) return this.withOverlayEntry(key, value);
    const target = version > 8 * size + BASE_UPDATE_LIMIT ? table.createSuccessor() : table;
    target.write(key, value);
    return TableMap.fromTable(target);
  }

  private withOverlayEntry(key: string, value: Value): TableMap {
    const { table, version, tableKeyCount, overlay, size } = this;
    // The overlay updates so far amortize a copy, on which updates take constant time again.
    if (++table.overlayUpdateCount > size + BASE_UPDATE_LIMIT) {
      table.overlayUpdateCount = 0;
      return this.copyWith(key, value);
    }
    const addedCount = Number(this.get(key) === undefined);
    return new TableMap(
      table,
      version,
      tableKeyCount,
      insertIntoTreap(overlay, key, value),
      size + addedCount,
    );
  }

  private copyWith(key: string, value: Value): TableMap {
    const table = new Table();
    for (const otherKey of this.getUnorderedKeys()) table.write(otherKey, this.get(otherKey) as Value);
    table.write(key, value);
    return TableMap.fromTable(table);
  }
}
