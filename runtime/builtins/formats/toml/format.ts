import type { Site } from '../../../base/site.ts';
import { expectMap } from '../../../values/expect.ts';
import { isList, listToArray } from '../../../values/list.ts';
import { getEncodingKeys, isMap, lookupKey } from '../../../values/map.ts';
import { fitsInt } from '../../../values/numbers.ts';
import type { RalMap, Value } from '../../../values/value.ts';
import {
  checkDepth,
  createUnencodableFailure,
  formatLiteral,
  replaceVariant,
  type Path,
} from '../encoding.ts';
import { findSpelling, getNotation, type Notation } from '../notation.ts';

/** An array whose items are longer than this in total has one item on each line. */
const MAX_ARRAY_WIDTH = 80;
/** Printable ASCII without a quote or a backslash, which needs no escape. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;

export function formatToml(value: Value, at: Site): string {
  const writer = new TomlWriter(at);
  writer.writeTable(expectMap(replaceVariant(value), at), '', false);
  return writer.tables.join('\n');
}

/** Writes TOML 1.0. The libraries' writers take plain objects, which lose key order, dates and digits. */
class TomlWriter {
  /** The text of each table. `join` makes it flat, which spares the garbage collector a tree of strings. */
  readonly tables: string[] = [];
  private readonly path: Path = [];

  constructor(private readonly at: Site) {}

  /** `name` is the table's dotted key, which is empty for the root. */
  writeTable(table: RalMap, name: string, isArrayItem: boolean): void {
    checkDepth(this.path, this.at);
    const notation = getNotation(table, 'toml');
    const sections: [string, Value][] = [];
    const lines: string[] = [];
    for (const key of getEncodingKeys(table)) {
      const value = replaceVariant(lookupKey(table, key) as Value);
      if (isSection(value) || isSectionList(value)) sections.push([key, value]);
      else lines.push(`${formatKey(key)} = ${this.formatMember(notation, key, value, true)}\n`);
    }
    // The header of a subtable also defines its parent.
    if (isArrayItem || (name && (lines.length > 0 || sections.length === 0)))
      lines.unshift(isArrayItem ? `[[${name}]]\n` : `[${name}]\n`);
    if (lines.length > 0) this.tables.push(lines.join(''));
    for (const [key, value] of sections)
      this.writeSection(key, value, `${name && `${name}.`}${formatKey(key)}`);
  }

  private writeSection(key: string, value: Value, name: string): void {
    this.path.push(key);
    if (!isList(value)) this.writeTable(value as RalMap, name, false);
    else
      listToArray(value).forEach((item, index) => {
        this.path.push(index);
        this.writeTable(item as RalMap, name, true);
        this.path.pop();
      });
    this.path.pop();
  }

  private formatMember(notation: Notation, key: string | number, value: Value, canWrap: boolean): string {
    this.path.push(key);
    const text = findSpelling(notation, key, value) ?? this.formatValue(replaceVariant(value), canWrap);
    this.path.pop();
    return text;
  }

  private formatValue(value: Value, canWrap: boolean): string {
    const { path, at } = this;
    if (typeof value === 'string') return formatString(value);
    if (value === null) throw createUnencodableFailure(value, path, at, 'TOML has no null: omit the key');
    if (typeof value === 'bigint' && !fitsInt(value))
      throw createUnencodableFailure(value, path, at, 'a TOML integer has at most 64 bits');
    const literal = formatLiteral(value);
    if (literal !== undefined) return literal;
    if (!isList(value) && !isMap(value)) throw createUnencodableFailure(value, path, at);
    checkDepth(path, at);
    const notation = getNotation(value, 'toml');
    if (isList(value)) {
      const items = listToArray(value).map((item, index) => this.formatMember(notation, index, item, false));
      const line = items.join(', ');
      return canWrap && line.length > MAX_ARRAY_WIDTH ? `[\n  ${items.join(',\n  ')},\n]` : `[${line}]`;
    }
    const entries = getEncodingKeys(value).map(
      (key) =>
        `${formatKey(key)} = ${this.formatMember(notation, key, lookupKey(value, key) as Value, false)}`,
    );
    return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
  }
}

/** True for a map that is written under a header. */
function isSection(value: Value): boolean {
  return isMap(value) && !getNotation(value, 'toml').isInline;
}

function isSectionList(value: Value): boolean {
  return isList(value) && value.length > 0 && listToArray(value).every(isSection);
}

function formatKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : formatString(key);
}

/** Every escape that `JSON.stringify` writes is valid TOML, which also forbids a literal DEL. */
function formatString(text: string): string {
  return PLAIN_TEXT.test(text) ? `"${text}"` : JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}
