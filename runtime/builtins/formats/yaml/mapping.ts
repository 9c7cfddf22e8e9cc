import { createOrderedMap, getEncodingKeys, lookupKey } from '../../../values/map.ts';
import type { RalMap, Value } from '../../../values/value.ts';
import { attachNotation, findSpelling, getNotation, type Spelling } from '../notation.ts';

/** Collects the entries of a YAML mapping. Its own keys override merged ones, whichever comes first. */
export class MappingBuilder {
  hasMergeKey = false;
  private readonly entries = new Map<string, Value>();
  private mergedKeys: Set<string> | undefined;
  private spellings: Map<string, Spelling> | undefined;
  private plainKeys: Set<string> | undefined;

  hasOwnKey(key: string): boolean {
    return this.entries.has(key) && !this.mergedKeys?.has(key);
  }

  setEntry(key: string, value: Value, spelling: string | undefined, isPlainKey: boolean): void {
    this.entries.set(key, value);
    if (this.mergedKeys?.delete(key)) this.spellings?.delete(key);
    if (spelling !== undefined) (this.spellings ??= new Map()).set(key, { value, text: spelling });
    if (isPlainKey) (this.plainKeys ??= new Set()).add(key);
  }

  mergeEntries(map: RalMap): void {
    const notation = getNotation(map, 'yaml');
    for (const key of getEncodingKeys(map)) {
      if (this.entries.has(key)) continue;
      const value = lookupKey(map, key) as Value;
      this.setEntry(key, value, findSpelling(notation, key, value), notation.plainKeys?.has(key) ?? false);
      (this.mergedKeys ??= new Set()).add(key);
    }
  }

  buildMap(): RalMap {
    const { entries, spellings, plainKeys } = this;
    const map = createOrderedMap([...entries.keys()], (key) => entries.get(key) as Value);
    return spellings || plainKeys ? attachNotation(map, { format: 'yaml', spellings, plainKeys }) : map;
  }
}
