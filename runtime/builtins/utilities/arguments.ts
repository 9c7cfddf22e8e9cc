/** Parses arguments as `getopt_long` does, and declines any option that is not declared. */
import { memoizeByKey } from '../../base/memoize.ts';
import type { UtilityDeclaration } from './catalog.ts';
import { decline } from './decline.ts';

export interface ParsedArguments {
  /** Keyed by the first declared spelling. The value of an option that takes none is empty. */
  readonly options: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
}

interface Option {
  readonly key: string;
  readonly takesValue: boolean;
}

const NO_OPTIONS: ParsedArguments['options'] = /* @__PURE__ */ new Map();

const getOptionsBySpelling = /* @__PURE__ */ memoizeByKey(({ options }: UtilityDeclaration) => {
  const optionsBySpelling = new Map<string, Option>();
  for (const entry of options) {
    const words = entry.split(' ');
    const spellings = words.filter((word) => word.startsWith('-'));
    const option = { key: words[0]!, takesValue: spellings.length < words.length };
    for (const spelling of spellings) optionsBySpelling.set(spelling, option);
  }
  return optionsBySpelling;
});

/** `argv` starts with the name of the command. */
export function parseArguments(declaration: UtilityDeclaration, argv: readonly string[]): ParsedArguments {
  if (argv[1] === '--help' || argv[1] === '--version') decline();
  return declaration.syntax !== 'operands-only' && argv.some(isOption)
    ? parseOptions(declaration, argv)
    : { options: NO_OPTIONS, operands: argv.slice(1) };
}

function isOption(argument: string): boolean {
  return argument.startsWith('-') && argument !== '-';
}

function parseOptions(declaration: UtilityDeclaration, argv: readonly string[]): ParsedArguments {
  const options = new Map<string, string>();
  const optionsBySpelling = getOptionsBySpelling(declaration);
  const operands: string[] = [];
  let index = 1;
  /** Returns whether the option took a value: `attachedValue`, or else the next argument. */
  const addOption = (spelling: string, attachedValue: string | undefined): boolean => {
    const { key, takesValue } = optionsBySpelling.get(spelling) ?? decline();
    if (takesValue && options.has(key)) decline();
    options.set(key, takesValue ? (attachedValue ?? argv[++index] ?? decline()) : '');
    return takesValue;
  };
  for (let acceptsOptions = true; index < argv.length; index++) {
    const argument = argv[index]!;
    if (!acceptsOptions || !isOption(argument)) {
      operands.push(argument);
      if (declaration.syntax === 'options-first') acceptsOptions = false;
    } else if (argument === '--') {
      acceptsOptions = false;
    } else if (argument.startsWith('--')) {
      const [, spelling, value] = /^([^=]*)(?:=(.*))?$/s.exec(argument)!;
      // Without `=`, GNU takes the next argument as the value of some options and not of others.
      if (addOption(spelling!, value) !== (value !== undefined)) decline();
    } else if (index === 1 && optionsBySpelling.has('-COUNT') && /^-\d+$/.test(argument)) {
      options.set('-COUNT', argument.slice(1));
    } else {
      for (let offset = 1; offset < argument.length; offset++) {
        if (addOption(`-${argument[offset]}`, argument.slice(offset + 1) || undefined)) break;
      }
    }
  }
  return { options, operands };
}

/** Returns the arguments that `parseArguments` parses as `options` and `operands`. */
export function formatArguments(
  declaration: UtilityDeclaration,
  { options, operands }: ParsedArguments,
): string[] {
  const formatOption = ([key, value]: [string, string]): string[] =>
    getOptionsBySpelling(declaration).get(key)!.takesValue ? [key, value] : [key];
  return [...[...options].flatMap(formatOption), '--', ...operands];
}
