import { createBuiltinFailure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import { expectListItems, expectMap } from '../../../values/expect.ts';
import { getEncodingKeys, hasSourceOrder, lookupKey, getUnorderedKeys } from '../../../values/map.ts';
import { sortStrings } from '../../../values/strings.ts';
import { formatValue } from '../../../values/format.ts';
import { tryDecodeUtf8 } from '../../../values/utf8.ts';
import type { RalMap, Value } from '../../../values/value.ts';
import { findDelimiterBelowTitle } from './dialect.ts';

const SPECIAL_FIELD = /[",\r\n]/;
/** A spreadsheet may also split a row at `;` and tabs. */
const SPECIAL_CELL = /[",;\t\r\n]/;
/** An importer may skip spaces and control characters, and East Asian locales accept the full-width signs. */
const FORMULA_START = /^[\t\r\n]|^[\s\p{C}]*[-=+@\uff1d\uff0b\uff0d\uff20]/u;
const NEGATIVE_NUMBER = /^-(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+)?%?$/i;
/** The reader also trims unquoted names, and detects the delimiter from them. */
const SPECIAL_NAME = /[",;|\t\r\n]|^\s|\s$|^sep=/;
/** Lines are joined in batches, so that they are collected before V8 promotes them. */
const BATCH_ROW_COUNT = 256;

/** With `isSpreadsheet`, no field can start a formula. */
export function formatCsv(rows: Value, at: Site, isSpreadsheet = false): string {
  const records = expectRecords(rows, at);
  return records.length === 0 ? '' : formatTable(getColumnNames(records), records, isSpreadsheet, at);
}

export function formatCsvColumns(names: readonly string[], rows: Value, at: Site): string {
  return formatTable(names, expectRecords(rows, at), false, at);
}

function expectRecords(rows: Value, at: Site): RalMap[] {
  return expectListItems(rows, at).map((row) => expectMap(row, at));
}

function formatTable(
  names: readonly string[],
  records: readonly RalMap[],
  isSpreadsheet: boolean,
  at: Site,
): string {
  const titles = isSpreadsheet ? names.map(escapeFormula) : names;
  const header = titles.map((title, index) => formatName(title, index === names.length - 1));
  const batches = [header.join(',') || '""'];
  for (let start = 0; start < records.length; start += BATCH_ROW_COUNT) {
    const lines = records
      .slice(start, start + BATCH_ROW_COUNT)
      .map((record) => formatRecord(record, names, isSpreadsheet, at));
    batches.push(lines.join('\n'));
  }
  batches.push('');
  const table = batches.join('\n');
  // The reader rejects a header that looks like a title, unless it is quoted.
  return findDelimiterBelowTitle(table) ? [quoteField(titles[0]!), ...batches.slice(1)].join('\n') : table;
}

/** The keys of the decoded records in source order, and then those that only other records have, sorted. */
function getColumnNames(records: readonly RalMap[]): string[] {
  const orderedNames = new Set<string>();
  const otherNames = new Set<string>();
  for (const record of records) {
    if (hasSourceOrder(record)) for (const key of getEncodingKeys(record)) orderedNames.add(key);
    else for (const key of getUnorderedKeys(record)) otherNames.add(key);
  }
  return [...new Set([...orderedNames, ...sortStrings([...otherNames])])];
}

/** The reader drops a last column whose name is empty and unquoted. */
function formatName(name: string, isLast: boolean): string {
  return SPECIAL_NAME.test(name) || (isLast && name === '') ? quoteField(name) : name;
}

function formatField(value: Value, name: string, isSpreadsheet: boolean, at: Site): string {
  const text =
    typeof value !== 'string' && value instanceof Uint8Array ? tryDecodeUtf8(value) : formatValue(value);
  if (text === undefined)
    throw createBuiltinFailure(at, `a field of column '${name}' contains invalid UTF-8`);
  const field = isSpreadsheet ? escapeFormula(text) : text;
  return (isSpreadsheet ? SPECIAL_CELL : SPECIAL_FIELD).test(field) ? quoteField(field) : field;
}

/** A spreadsheet reads a cell that starts with an apostrophe as text. */
function escapeFormula(text: string): string {
  return FORMULA_START.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

function quoteField(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

function formatRecord(record: RalMap, names: readonly string[], isSpreadsheet: boolean, at: Site): string {
  let line = '';
  let separator = '';
  for (const name of names) {
    line += separator + formatField(lookupKey(record, name) ?? '', name, isSpreadsheet, at);
    separator = ',';
  }
  // The reader skips blank lines and rows of bare delimiters, so a row of empty fields is quoted.
  return line.length > Math.max(names.length - 1, 0) ? line : `""${',""'.repeat(line.length)}`;
}
