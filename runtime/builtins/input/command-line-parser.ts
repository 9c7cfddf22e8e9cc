import type { parseArgs } from 'node:util';
import { findNearestName } from '../../base/nearest-name.ts';
import { isSecretName } from '../../base/secret-names.ts';
import type { Site } from '../../base/site.ts';
import type { FieldDescriptor, RecordDescriptor } from '../../features/validation/descriptor.ts';
import {
  appendHint,
  describeExpectedType,
  describeValue,
  quoteText,
  suggestLiteral,
} from '../../features/validation/mismatches.ts';
import { getTextType, isFlag } from '../../features/validation/text-forms.ts';
import { createMap } from '../../values/map.ts';
import type { RalMap, Value } from '../../values/value.ts';
import { explainText, parseText } from './text-validator.ts';
import { formatParameterName, isPositional } from './usage.ts';

const NEGATIVE_NUMBER = /^-\.?\d/;

type Token = ReturnType<typeof parseArgs<{ strict: false; tokens: true }>>['tokens'][number];
type OptionToken = Extract<Token, { kind: 'option' }>;

export class UsageError {
  constructor(readonly message: string) {}
}

/** Matches a command line to the fields of a record type. */
export class CommandLineParser {
  private readonly options: ReadonlyMap<string, FieldDescriptor>;
  private readonly positionals: readonly FieldDescriptor[];
  private readonly tokens: readonly Token[];
  private readonly values = new Map<string, Value>();

  constructor(
    { fields }: RecordDescriptor,
    private readonly args: readonly string[],
    private readonly at: Site,
  ) {
    const options = fields.filter((field) => !isPositional(field));
    this.options = new Map(options.map((field) => [field.name, field]));
    this.positionals = fields.filter(isPositional);
    this.tokens = tokenize(args, options);
  }

  isHelpRequested(): boolean {
    const isHelp = (arg: string | undefined): boolean =>
      arg === '--help' || (arg === '-h' && !this.options.has('h'));
    return this.tokens.some((token) => {
      if (token.kind !== 'option') return false;
      return isHelp(this.args[token.index]) || (token.inlineValue === false && isHelp(token.value));
    });
  }

  /** Returns the fields that the command line sets, or throws a `UsageError`. */
  parse(): RalMap {
    const operands: string[] = [];
    for (const token of this.tokens) {
      if (token.kind === 'option') this.parseOption(token);
      else if (token.kind === 'positional') operands.push(this.args[token.index]!);
    }
    this.parseOperands(operands);
    return createMap(this.values);
  }

  private parseOption(token: OptionToken): void {
    const { name, rawName } = token;
    const field = this.options.get(name);
    if (field) {
      const isBareFlag = isFlag(field) && token.value === undefined;
      if (isBareFlag) this.setFlag(token);
      else this.setField(field, this.getOptionValue(token, field));
      return;
    }
    const negatedField = name.startsWith('no-') ? this.options.get(name.slice(3)) : undefined;
    if (!negatedField || !isFlag(negatedField)) throw this.createUnknownOptionError(token);
    if (token.value !== undefined) throw new UsageError(`the option ${rawName} takes no value`);
    this.values.set(negatedField.name, false);
  }

  /** Rejects `--force false`, which would set the flag and add an operand. */
  private setFlag({ index, name, rawName }: OptionToken): void {
    const next = this.args[index + 1];
    if (next === 'true' || next === 'false') {
      const hint = `write --${name}=${next}, or put -- before an argument "${next}"`;
      throw new UsageError(appendHint(`the option ${rawName} takes no separate value`, hint));
    }
    this.values.set(name, true);
  }

  private getOptionValue(
    { index, rawName, value, inlineValue }: OptionToken,
    field: FieldDescriptor,
  ): string {
    if (inlineValue) return rawName.startsWith('--') ? value : value.replace(/^=/, '');
    const expected = describeExpectedType(getTextType(field.type));
    const message = `the option ${rawName} needs a value: expected ${expected}`;
    if (value === undefined) throw new UsageError(message);
    if (!/^-./.test(value)) return this.args[index + 1]!;
    throw new UsageError(appendHint(message, `if the value starts with a dash, write ${rawName}=VALUE`));
  }

  private createUnknownOptionError({ index, rawName }: OptionToken): UsageError {
    // The tokenizer splits `-jobs` into short options, so the suggestion is based on the whole argument.
    const writtenName = this.args[index]!.split('=', 1)[0]!.replace(/^-+/, '');
    const options = [...this.options.values()];
    const names = [...this.options.keys(), 'help', ...options.filter(isFlag).map(({ name }) => `no-${name}`)];
    const nearest =
      findNearestName(writtenName, names) ??
      names.find((name) => writtenName && name.startsWith(writtenName));
    const positional = this.positionals.find(({ name }) => name === writtenName);
    const hint = positional
      ? `${formatParameterName(positional)} is a positional argument`
      : nearest && `did you mean --${nearest}?`;
    return new UsageError(
      appendHint(`unknown option ${nearest === writtenName ? `-${writtenName}` : rawName}`, hint),
    );
  }

  private parseOperands(operands: readonly string[]): void {
    const { positionals } = this;
    const last = positionals.at(-1);
    const restField = last?.type.kind === 'List' ? last : undefined;
    if (restField) this.values.set(restField.name, []);
    operands.forEach((operand, index) => {
      const field = positionals[index] ?? restField;
      if (field) return this.setField(field, operand);
      throw new UsageError(`unexpected argument ${quoteText(operand)}`);
    });
    const missingNames = positionals
      .filter(({ name, type }) => !this.values.has(name) && type.kind !== 'Option')
      .map(formatParameterName);
    if (missingNames.length === 0) return;
    throw new UsageError(`missing argument${missingNames.length > 1 ? 's' : ''} ${missingNames.join(' ')}`);
  }

  /** Appends to a list, and replaces any other value. */
  private setField(field: FieldDescriptor, text: string): void {
    const value = this.convertText(field, text);
    const isList = field.type.kind === 'List';
    const items = isList && (this.values.get(field.name) as Value[] | undefined);
    if (items) items.push(value);
    else this.values.set(field.name, isList ? [value] : value);
  }

  private convertText(field: FieldDescriptor, text: string): Value {
    const type = getTextType(field.type);
    if (type.kind === 'String' || type.kind === 'Variable') return text;
    const value =
      type.kind === 'Literals'
        ? type.values.find((literal) => literal === text)
        : parseText(text, type, this.at);
    if (value !== undefined) return value;
    const actual = describeValue(text, isSecretName(field.name));
    const message = `${formatParameterName(field)}: expected ${describeExpectedType(type)}, got ${actual}`;
    throw new UsageError(appendHint(message, explainText(text, type) ?? suggestLiteral(text, type)));
  }
}

function tokenize(args: readonly string[], options: readonly FieldDescriptor[]): Token[] {
  return process.getBuiltinModule('node:util').parseArgs({
    // `parseArgs` would split a negative number into short options. Its text is read from `args` by index.
    args: args.map((arg) => (NEGATIVE_NUMBER.test(arg) ? '0' : arg)),
    options: Object.fromEntries(
      options.map((field) => [
        field.name,
        { type: isFlag(field) ? ('boolean' as const) : ('string' as const) },
      ]),
    ),
    strict: false,
    tokens: true,
  }).tokens;
}
