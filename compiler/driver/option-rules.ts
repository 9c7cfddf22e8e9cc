/** Validates the arguments of the public API, since JavaScript callers are not type-checked. */
import {
  BOOLEAN_RULE,
  validateOptions,
  type OptionRule,
  type OptionRules,
} from '../../runtime/base/option-validator.ts';
import { InputError, USAGE_STATUS } from '../link/input-error.ts';
import type * as api from './options.ts';

const STRING_RULE: OptionRule = ['a string', (value) => typeof value === 'string'];
const PATH_LIST_RULE: OptionRule = [
  'an array of paths',
  (value) => Array.isArray(value) && value.every(STRING_RULE[1]),
];
const POSITIVE_INTEGER_RULE: OptionRule = [
  'an integer >= 1',
  (value) => Number.isSafeInteger(value) && Number(value) > 0,
];

function createEnumRule(...choices: readonly string[]): OptionRule {
  return [`one of ${choices.join(', ')}`, (value) => choices.includes(value as string)];
}

export const TARGET_NAMES: readonly NonNullable<api.LinkOptions['target']>[] = [
  'linux-x64',
  'linux-arm64',
  'linux-x64-musl',
  'linux-arm64-musl',
];

const LINK_RULES: OptionRules<api.LinkOptions> = {
  minify: BOOLEAN_RULE,
  native: BOOLEAN_RULE,
  target: createEnumRule(...TARGET_NAMES),
  recursionLimit: POSITIVE_INTEGER_RULE,
  capabilities: PATH_LIST_RULE,
};

const RULES = {
  check: { source: STRING_RULE, hiddenShapes: BOOLEAN_RULE } satisfies OptionRules<api.CheckOptions>,
  compile: {
    source: STRING_RULE,
    format: createEnumRule('esm', 'exe'),
    runtimeSpecifier: STRING_RULE,
    loaderSpecifier: STRING_RULE,
    importTypeScript: BOOLEAN_RULE,
    coverageLayout: BOOLEAN_RULE,
    recursionLimit: POSITIVE_INTEGER_RULE,
  } satisfies OptionRules<api.CompileOptions>,
  build: {
    output: STRING_RULE,
    format: createEnumRule('exe', 'esm', 'cjs'),
    standalone: BOOLEAN_RULE,
    sea: BOOLEAN_RULE,
    sourceMap: BOOLEAN_RULE,
    ...LINK_RULES,
  } satisfies OptionRules<api.BuildOptions>,
  bundle: {
    output: STRING_RULE,
    include: PATH_LIST_RULE,
    ...LINK_RULES,
  } satisfies OptionRules<api.BundleOptions>,
};

/** Throws an `InputError` unless `scripts` and `options` are valid arguments of the API function `operation`. */
export function validateArguments(operation: keyof typeof RULES, scripts: unknown, options: unknown): void {
  const createError = (message: string): InputError =>
    new InputError(`${operation}: ${message}`, USAGE_STATUS);
  const createMismatchError = (subject: string, expected: string): InputError =>
    createError(`${subject} must be ${expected}`);
  const [expected, isValid] = operation === 'bundle' ? PATH_LIST_RULE : STRING_RULE;
  if (!isValid(scripts)) throw createMismatchError('the first argument', expected);
  if (typeof options !== 'object' || options === null)
    throw createMismatchError('the second argument', 'an object of options');
  validateOptions<object>(options, RULES[operation], {
    createUnknownOptionError: createError,
    createMismatchError,
  });
}
