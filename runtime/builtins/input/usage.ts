/** The usage line and the `--help` text of a command line. */
import { isSecretName } from '../../base/secret-names.ts';
import type { FieldDescriptor, RecordDescriptor } from '../../features/validation/descriptor.ts';
import { getTextType, isFlag } from '../../features/validation/text-forms.ts';
import { formatValue } from '../../values/format.ts';
import { isList, listToArray } from '../../values/list.ts';
import { Variant, type Value } from '../../values/value.ts';

type Row = readonly [label: string, description: string];

const LINE_WIDTH = 80;
/** A wider label column would leave too little of the line, so a longer label gets a line of its own. */
const MAX_LABEL_WIDTH = 32;

export function isPositional(field: FieldDescriptor): boolean {
  return field.default === undefined;
}

/** Returns `<service>`, `[files...]`, `--jobs` or `-n`. */
export function formatParameterName(field: FieldDescriptor): string {
  const { name, type } = field;
  if (!isPositional(field)) return name.length === 1 ? `-${name}` : `--${name}`;
  if (type.kind === 'List') return `[${name}...]`;
  return type.kind === 'Option' ? `[${name}]` : `<${name}>`;
}

export function formatUsageLine(programName: string, { fields }: RecordDescriptor): string {
  const positionalNames = fields.filter(isPositional).map(formatParameterName);
  return ['Usage:', programName, '[options]', ...positionalNames].join(' ');
}

export function formatHelp(programName: string, type: RecordDescriptor): string {
  const { fields, comment } = type;
  const options = fields.filter((field) => !isPositional(field));
  const helpLabel = options.some(({ name }) => name === 'h') ? '--help' : '-h, --help';
  const argumentRows = fields.filter(isPositional).map(createArgumentRow);
  const optionRows: Row[] = [...options.map(createOptionRow), [helpLabel, 'Print this help.']];
  const labelWidths = [...argumentRows, ...optionRows].map(([label]) => label.length);
  const labelWidth = Math.max(...labelWidths.filter((width) => width <= MAX_LABEL_WIDTH));
  const formatSection = (title: string, rows: readonly Row[]): string | undefined =>
    rows.length === 0 ? undefined : [title, ...rows.map((row) => formatRow(row, labelWidth))].join('\n');
  const sections = [
    formatUsageLine(programName, type),
    comment,
    formatSection('Arguments:', argumentRows),
    formatSection('Options:', optionRows),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function createArgumentRow(field: FieldDescriptor): Row {
  return [formatParameterName(field), describeField(field, [formatChoices(field) ?? getTypeName(field)])];
}

function createOptionRow(field: FieldDescriptor): Row {
  const name = formatParameterName(field);
  const defaultText = isSecretName(field.name) && !isFlag(field) ? '' : formatDefault(field.default ?? null);
  if (isFlag(field)) {
    if (defaultText === 'false') return [name, describeField(field, [])];
    return [`--[no-]${field.name}`, describeField(field, [defaultText && `default: ${defaultText}`])];
  }
  const details = [
    formatChoices(field),
    field.type.kind === 'List' ? 'repeatable' : undefined,
    defaultText && `default: ${defaultText}`,
  ];
  return [`${name} <${getTypeName(field)}>`, describeField(field, details)];
}

function getTypeName({ type }: FieldDescriptor): string {
  const { kind } = getTextType(type);
  return kind === 'Literals' || kind === 'Variable' ? 'String' : kind;
}

function formatChoices({ type }: FieldDescriptor): string | undefined {
  const textType = getTextType(type);
  return textType.kind === 'Literals' ? `choices: ${textType.values.join(', ')}` : undefined;
}

/** Returns the empty string for `` `none ``, an empty list and an empty String. */
function formatDefault(value: Value): string {
  if (value instanceof Variant) return formatDefault(value.payload ?? null);
  return isList(value) ? listToArray(value).map(formatDefault).join(', ') : formatValue(value);
}

function describeField({ comment }: FieldDescriptor, details: readonly (string | undefined)[]): string {
  const detailText = details.filter(Boolean).join('; ');
  return [comment, detailText && `(${detailText})`].filter(Boolean).join(' ');
}

function formatRow([label, description]: Row, labelWidth: number): string {
  const indent = ' '.repeat(labelWidth + 4);
  const lines = description.split('\n').flatMap((line) => wrapLine(line, LINE_WIDTH - indent.length));
  const head = label.length > labelWidth ? `  ${label}\n${indent}` : `  ${label}`.padEnd(indent.length);
  return (head + lines.join(`\n${indent}`)).replace(/ +$/gm, '').trimEnd();
}

/** Breaks `line` at spaces. A word longer than `width` is not broken. */
function wrapLine(line: string, width: number): string[] {
  if (line.length <= width) return [line];
  return line.match(new RegExp(`\\S(?:.{0,${width - 1}}(?!\\S)|\\S*)`, 'gu')) ?? [''];
}
