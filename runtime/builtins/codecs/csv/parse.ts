import type { ParseError } from 'papaparse';
import { createBuiltinFailure, type Failure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import { createOrderedMap, MAX_PLAIN_KEYS } from '../../../values/map.ts';
import { KEY_ORDER, type RalMap, type Value } from '../../../values/value.ts';
import { splitDocument, TITLE_HINT, type CsvDocument } from './dialect.ts';
import loadPapaparse from './load-papaparse.ts';

interface Header {
  readonly names: readonly string[];
  /** Includes the nameless columns that a spreadsheet leaves at the end. */
  readonly columnCount: number;
}

export interface CsvTable {
  readonly delimiter: string;
  readonly names: readonly string[];
  readonly records: readonly RalMap[];
  /** The one-based row of each record, as a spreadsheet counts: with the header and blank rows. */
  readonly rowNumbers: readonly number[];
}

/** The first row names the fields of the others. */
export function parseCsv(text: string, at: Site): readonly RalMap[] {
  return parseTable(text, at).records;
}

export function parseTable(text: string, at: Site): CsvTable {
  const document = splitDocument(text, at);
  const { delimiter } = document;
  if (document.header === '') return { delimiter, names: [], records: [], rowNumbers: [] };
  const header = parseHeader(document, at);
  const createRecord = createRecordFactory(header.names);
  const records: RalMap[] = [];
  const rowNumbers: number[] = [];
  // The body starts with the line ending of the header, so its first row is the empty end of that row.
  let rowNumber = getLineNumber(document, 'header', 0) - 1;
  forEachRow(document, 'body', at, (fields, start, end) => {
    rowNumber++;
    if (isBlank(fields, header) && !document.body.slice(start, end).includes('"')) return;
    if (fields.length > header.names.length && hasExtraFields(fields, header))
      throw createExtraFieldsFailure(getLineNumber(document, 'body', start), fields.length, header, at);
    records.push(createRecord(fields));
    rowNumbers.push(rowNumber);
  });
  return { delimiter, names: header.names, records, rowNumbers };
}

type Section = 'header' | 'body';

/** Calls `visit` with each row of `section` and its offsets there. Throws on a malformed quoted field. */
function forEachRow(
  document: CsvDocument,
  section: Section,
  at: Site,
  visit: (fields: string[], start: number, end: number) => void,
): void {
  let start = 0;
  loadPapaparse().parse<string[]>(document[section], {
    delimiter: document.delimiter,
    newline: document.newline,
    // Fast mode splits the whole text into lines first.
    fastMode: false,
    step({ data, errors: [error], meta }) {
      if (error) throw createQuoteFailure(error, getLineNumber(document, section, error.index ?? start), at);
      visit(data, start, meta.cursor);
      start = meta.cursor;
    },
  });
}

function getLineNumber(document: CsvDocument, section: Section, offset: number): number {
  const { preamble, header } = document;
  const precedingText = preamble + (section === 'body' ? header : '') + document[section].slice(0, offset);
  return 1 + (precedingText.match(/\r\n?|\n/g)?.length ?? 0);
}

function createQuoteFailure({ code }: ParseError, lineNumber: number, at: Site): Failure {
  const problem = code === 'MissingQuotes' ? 'is never closed' : 'has text after its closing quote';
  return createBuiltinFailure(at, `the quoted field that starts on line ${lineNumber} ${problem}`, {
    hint: 'a quoted field ends with a quote, and a quote inside it is written twice: "5"" disk"',
  });
}

/** A row of empty fields or, unless the table has only one column, a line of spaces. */
function isBlank(fields: readonly string[], { names }: Header): boolean {
  if (fields.length === 1 && names.length > 1) return fields[0]!.trim() === '';
  return fields[0] === '' && fields.every((field) => field === '');
}

function hasExtraFields(fields: readonly string[], { names, columnCount }: Header): boolean {
  return fields.length > columnCount || fields.slice(names.length).some((field) => field !== '');
}

function createExtraFieldsFailure(
  lineNumber: number,
  fieldCount: number,
  { names }: Header,
  at: Site,
): Failure {
  return createBuiltinFailure(
    at,
    `line ${lineNumber} has ${fieldCount} fields, but the header names ${names.length}`,
    {
      hint: names.length === 1 ? TITLE_HINT : 'a field that contains the delimiter must be in double quotes',
    },
  );
}

function parseHeader(document: CsvDocument, at: Site): Header {
  const { header, delimiter } = document;
  if (header.includes('\0')) {
    throw createBuiltinFailure(at, 'the header contains NUL characters, as UTF-16 text does', {
      hint: 'convert it first, as with `iconv -f UTF-16LE -t UTF-8`',
    });
  }
  let fields: string[] = [];
  forEachRow(document, 'header', at, (row) => (fields = row));
  let unnamedCount = 0;
  while (header.at(-1 - unnamedCount) === delimiter) unnamedCount++;
  const names = fields.slice(0, fields.length - unnamedCount);
  rejectDuplicateNames(names, at);
  return { names, columnCount: fields.length };
}

function rejectDuplicateNames(names: readonly string[], at: Site): void {
  const columnNumbers = new Map<string, number>();
  names.forEach((name, index) => {
    const previousColumnNumber = columnNumbers.get(name);
    if (previousColumnNumber !== undefined) {
      throw createBuiltinFailure(
        at,
        `columns ${previousColumnNumber} and ${index + 1} have the duplicate name '${name}'`,
        {
          hint: name === '' ? TITLE_HINT : undefined,
        },
      );
    }
    columnNumbers.set(name, index + 1);
  });
}

function createRecordFactory(names: readonly string[]): (fields: readonly string[]) => RalMap {
  if (names.length > MAX_PLAIN_KEYS)
    return (fields) => createOrderedMap(names, (_, index) => fields[index] ?? '');
  // A copy of `template` needs no hidden-class transitions, and even `__proto__` is an own property of it.
  // `JSON.parse` allocates an in-object slot for each member; the repeated one is for `KEY_ORDER`.
  const members = [...names, names[0]].map((name) => `${JSON.stringify(name)}:""`);
  const template: Record<string, Value> = Object.assign(JSON.parse(`{${members}}`), { [KEY_ORDER]: names });
  return (fields) => {
    const record = { ...template };
    const count = Math.min(names.length, fields.length);
    for (let index = 0; index < count; index++) record[names[index]!] = fields[index]!;
    return record;
  };
}
