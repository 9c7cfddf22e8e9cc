import { createBuiltinFailure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import loadPapaparse from './load-papaparse.ts';

/** Excel's `sep=;` line, blank lines and rows of bare delimiters. Group 1 is the declared delimiter. */
const PREAMBLE = /^\uFEFF*(?:sep=([^\w" \r\n])[,;\t]*(?=[\r\n]|$))?(?:[\s,;|]*(?:[\r\n]|$))?/;
const QUOTED_TEXT = '"[^"]*(?:""[^"]*)*"';
/** A quoted field, before the delimiter is known. */
const QUOTED_FIELD = /(?<=(?:^|[,;|\t\r\n]) *)"[^"]*(?:""[^"]*)*"/g;
const FIRST_ROW = /^(?:[^"\r\n]+|(?<=(?:^|[,;|\t]) *)"[^"]*(?:""[^"]*)*"|")*/;
/** A first line without a delimiter or a quote that contains a space, or that a blank line follows. */
const TITLE_LINE = /^(?:[^,;|\t" \r\n]+ +[^,;|\t" \r\n][^,;|\t"\r\n]*[\r\n]|[^,;|\t"\r\n]+\r?\n\r?\n)/;
/** The number of characters from which the dialect is detected. */
const SAMPLE_LENGTH = 65_536;

export const TITLE_HINT = 'if the file opens with a title, drop it first, as with `tail -n +2`';

/** A CSV text split into its parts, in the form that the parser requires. */
export interface CsvDocument {
  readonly delimiter: string;
  /** The skipped lines before the header. */
  readonly preamble: string;
  /** Without spaces around unquoted names, and without its line ending. */
  readonly header: string;
  /** Starts with the line ending of the header. */
  readonly body: string;
  /** The only line ending outside quotes in `body`. */
  readonly newline: '\n' | '\r\n';
}

/** Detects the delimiter, padding and line endings of `source`. */
export function splitDocument(source: string, at: Site): CsvDocument {
  const [preamble, declaredDelimiter] = PREAMBLE.exec(source)!;
  const table = source.slice(preamble.length);
  const header = getFirstRow(table);
  if (declaredDelimiter === undefined) rejectTitle(table, header, at);
  const body = table.slice(header.length);
  const delimiter = declaredDelimiter ?? detectDelimiter(header, table.slice(0, SAMPLE_LENGTH), at);
  const hasPadding =
    clearQuotedFields(header).includes(`${delimiter} `) &&
    [header, getFirstRow(body.trimStart())].every((row) => isPadded(row, delimiter));
  const parts = { delimiter, preamble, header: trimNames(header, delimiter) };
  if (!hasPadding && !body.includes('\r')) return { ...parts, body, newline: '\n' };
  if (!hasPadding && !/\r(?!\n)|(?<!\r)\n/.test(body)) return { ...parts, body, newline: '\r\n' };
  return { ...parts, body: normalizeBody(body, delimiter, hasPadding), newline: '\n' };
}

/** Returns `;` or a tab if `table` starts with a title, and that character splits all of its 2 or more rows equally. */
export function findDelimiterBelowTitle(table: string): string | undefined {
  const title = TITLE_LINE.exec(table)?.[0];
  if (title === undefined) return undefined;
  const rows = clearQuotedFields(table.slice(title.length, title.length + SAMPLE_LENGTH)).split(/[\r\n]+/);
  // The last row of a sample may be incomplete.
  if (table.length > title.length + SAMPLE_LENGTH) rows.pop();
  return [';', '\t'].find((delimiter) => {
    const fieldCounts = rows.filter((row) => row !== '').map((row) => row.split(delimiter).length);
    return fieldCounts.length > 1 && fieldCounts.every((count) => count > 1 && count === fieldCounts[0]);
  });
}

function rejectTitle(table: string, header: string, at: Site): void {
  const delimiter = findDelimiterBelowTitle(table);
  if (delimiter === undefined) return;
  throw createBuiltinFailure(
    at,
    `the header '${header}' has 1 column, but each row is separated by ${JSON.stringify(delimiter)}`,
    { hint: `${TITLE_HINT}; to read a single column, put its name in double quotes` },
  );
}

function getFirstRow(text: string): string {
  return FIRST_ROW.exec(text)![0];
}

function clearQuotedFields(row: string): string {
  return row.replace(QUOTED_FIELD, '""');
}

/** Only a character of the header can be the delimiter, so a value never changes how a file is split. */
function detectDelimiter(header: string, sample: string, at: Site): string {
  const unquoted = clearQuotedFields(header);
  const candidates = [',', ';', '\t'].filter((candidate) => unquoted.includes(candidate));
  if (candidates.length === 0) return unquoted.includes('|') ? '|' : ',';
  if (candidates.length === 1) return candidates[0]!;
  // The parser resolves a tie by the order of the candidates, so reversing them reveals one.
  const [first, second] = [candidates, candidates.toReversed()].map(
    (delimitersToGuess) =>
      loadPapaparse().parse(sample, { delimitersToGuess, preview: 1, skipEmptyLines: true }).meta.delimiter,
  );
  if (first === second) return first!;
  const [firstName, secondName] = [first, second].map((delimiter) => JSON.stringify(delimiter));
  throw createBuiltinFailure(
    at,
    `the delimiter is ambiguous: both ${firstName} and ${secondName} fit the header and rows`,
    {
      hint: 'declare it in a first line such as `sep=;`, or quote the column names',
    },
  );
}

/** True if a space follows each delimiter of `row` that precedes an unquoted value, as in `a, b, c`. */
function isPadded(row: string, delimiter: string): boolean {
  const fields = clearQuotedFields(row).split(delimiter).slice(1);
  return fields.every((field) => field === '' || field === '""' || field.startsWith(' '));
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function trimNames(header: string, delimiter: string): string {
  const escaped = escapeCharacter(delimiter);
  const space = `[^\\S${escaped}]`;
  const field = new RegExp(`(?<=^|${escaped})${space}*(?:${QUOTED_TEXT})?[^${escaped}]*`, 'g');
  return header.replace(field, (name) => name.trim());
}

/** Outside quotes, converts each line ending to LF and, if `hasPadding`, removes the spaces after each delimiter. */
function normalizeBody(body: string, delimiter: string, hasPadding: boolean): string {
  const escaped = escapeCharacter(delimiter);
  const patterns = [`(?<=[${escaped}\\r\\n])${hasPadding ? ' *' : ''}(${QUOTED_TEXT})`, '(\\r\\n?)'];
  if (hasPadding) patterns.push(`(?<=${escaped}) +`);
  return body.replace(
    new RegExp(patterns.join('|'), 'g'),
    (_, quotedField?: string, lineEnding?: string) => quotedField ?? (lineEnding ? '\n' : ''),
  );
}
