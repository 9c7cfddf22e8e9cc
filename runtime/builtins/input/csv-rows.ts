/** Converts the cells of a CSV file to the types of an annotation. */
import type { Site } from '../../base/site.ts';
import {
  isOptionalField,
  type RecordDescriptor,
  type TypeDescriptor,
} from '../../features/validation/descriptor.ts';
import { appendHint, suggestRename, type PathSegment } from '../../features/validation/mismatches.ts';
import { getTextType } from '../../features/validation/text-forms.ts';
import { lookupKey } from '../../values/map.ts';
import type { Value } from '../../values/value.ts';
import { TextValidator } from './text-validator.ts';
import { parseTable, type CsvTable } from '../codecs/csv/parse.ts';

/** TRUE and FALSE as spreadsheets save them in German, French, Spanish, Italian, Portuguese and Dutch. */
const LOCALIZED_TRUE = /^(?:wahr|vrai|verdadero|vero|verdadeiro|waar)$/i;
const LOCALIZED_FALSE = /^(?:falsch|faux|falso|onwaar)$/i;
/** Its separator is either a decimal separator or a thousands separator. */
const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FRACTION = /^[+-]?\d+[.,]\d+(?:e[+-]?\d+)?$/i;
/** A whole number in a column that is formatted with decimals. Three zeros could be thousands. */
const ZERO_FRACTION = /(?<=\d)[.,]00?$/;

export function parseTypedCsv(
  text: string,
  type: TypeDescriptor,
  source: string | undefined,
  at: Site,
): Value {
  const table = parseTable(text, at);
  const rowType = type.kind === 'List' ? type.element : type;
  const validator = new RowValidator(table, rowType, source, at);
  if (rowType.kind === 'Record') validator.reportMissingColumns(rowType);
  return validator.validate(table.records, type);
}

class RowValidator extends TextValidator {
  /** The separators that are certainly decimal separators in some Float cell. */
  private readonly decimalSeparators: ReadonlySet<string>;

  constructor(
    private readonly table: CsvTable,
    rowType: TypeDescriptor,
    source: string | undefined,
    at: Site,
  ) {
    super(at, { source, isOwned: true });
    this.decimalSeparators = findDecimalSeparators(table, rowType);
  }

  reportMissingColumns({ fields }: RecordDescriptor): void {
    const { names } = this.table;
    const otherNames = names.filter((name) => !fields.some((field) => field.name === name));
    for (const field of fields) {
      if (isOptionalField(field) || names.includes(field.name)) continue;
      const message = `the header has no column ${JSON.stringify(field.name)}`;
      this.mismatches.add(() => appendHint(message, suggestRename(field.name, otherNames)));
    }
  }

  protected override reportMissingField(): void {
    // `reportMissingColumns` has reported it once for all rows.
  }

  protected override coerce(value: Value, type: TypeDescriptor): Value | undefined {
    if (typeof value !== 'string') return super.coerce(value, type);
    const text = value.trim();
    if (type.kind === 'Float') {
      if (this.isAmbiguous(text)) return undefined;
      return super.coerce(text, type) ?? super.coerce(normalizeNumber(text), type);
    }
    const converted = super.coerce(text, type);
    if (converted !== undefined) return converted;
    if (type.kind === 'Int') return super.coerce(normalizeNumber(text.replace(ZERO_FRACTION, '')), type);
    if (type.kind !== 'Bool') return undefined;
    return LOCALIZED_TRUE.test(text) || (LOCALIZED_FALSE.test(text) ? false : undefined);
  }

  protected override explainMismatch(value: Value, type: TypeDescriptor): string | undefined {
    if (value === '') return 'the cell is empty; an Option or a default would accept it';
    if (type.kind === 'Float' && typeof value === 'string' && this.isAmbiguous(value.trim()))
      return 'its separator may mark either decimals or thousands; save the file without thousands separators';
    return super.explainMismatch(value, type);
  }

  protected override formatLocation([index, name]: readonly PathSegment[]): string {
    const row = `row ${this.table.rowNumbers[index as number]}`;
    return name === undefined ? row : `${row}, column ${JSON.stringify(name)}`;
  }

  /** Whether the other cells leave open if the separator of `text` marks decimals or thousands. */
  private isAmbiguous(text: string): boolean {
    if (text.length > 8 || !AMBIGUOUS_NUMBER.test(normalizeSign(text))) return false;
    const hasDecimalComma = this.decimalSeparators.has(',');
    return text.includes('.') ? hasDecimalComma : !hasDecimalComma || this.decimalSeparators.has('.');
  }
}

function normalizeSign(text: string): string {
  return text.startsWith('−') ? `-${text.slice(1)}` : text;
}

function normalizeNumber(text: string): string {
  return normalizeSign(text).replace(',', '.');
}

function findDecimalSeparators(
  { names, records, delimiter }: CsvTable,
  rowType: TypeDescriptor,
): Set<string> {
  const separators = new Set<string>();
  for (const name of names) {
    if (!isFloatColumn(rowType, name)) continue;
    for (const record of records) {
      const cell = lookupKey(record, name) as string;
      const separator = cell.includes(',') ? ',' : '.';
      if (separators.has(separator)) continue;
      const text = normalizeSign(cell.trim());
      // A spreadsheet separates cells with `;` where the comma is the decimal separator.
      const isCertain = !AMBIGUOUS_NUMBER.test(text) || (separator === ',' && delimiter === ';');
      if (isCertain && FRACTION.test(text)) separators.add(separator);
    }
  }
  return separators;
}

function isFloatColumn(rowType: TypeDescriptor, name: string): boolean {
  if (rowType.kind === 'Map') return getTextType(rowType.element).kind === 'Float';
  const field = rowType.kind === 'Record' ? rowType.fields.find((other) => other.name === name) : undefined;
  return field !== undefined && getTextType(field.type).kind === 'Float';
}
