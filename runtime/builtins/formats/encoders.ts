import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectListItems, expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { formatCsv, formatCsvColumns } from '../codecs/csv/format.ts';
import { encodeJson } from '../codecs/json/writer.ts';
import { writeOutput } from '../codecs/output.ts';
import { formatToml } from './toml/format.ts';
import { formatYaml } from './yaml/format.ts';

export function toJsonPretty(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, encodeJson(value, at, true), at);
}

export function toYaml(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, formatYaml(value, at), at);
}

export function toToml(cx: Context, value: Value, at: Site): null {
  return writeOutput(cx, formatToml(value, at), at);
}

export function toCsvColumns(cx: Context, names: Value, rows: Value, at: Site): null {
  const columnNames = new Set<string>();
  for (const item of expectListItems(names, at)) {
    const name = expectString(item, at);
    if (columnNames.has(name)) throw createBuiltinFailure(at, `duplicate column '${name}' in names`);
    columnNames.add(name);
  }
  if (columnNames.size === 0) throw createBuiltinFailure(at, 'expected at least one column in names');
  return writeOutput(cx, formatCsvColumns([...columnNames], rows, at), at);
}

export function toSpreadsheetCsv(cx: Context, rows: Value, at: Site): null {
  const table = formatCsv(rows, at, true);
  // Concatenation with the mark would make V8 store the table with two bytes per character.
  writeOutput(cx, '\uFEFF', at);
  return writeOutput(cx, table, at);
}
