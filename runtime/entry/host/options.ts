import { isCommandPath } from '../../base/command-path.ts';
import {
  BOOLEAN_RULE,
  validateOptions,
  type OptionRule,
  type OptionRules,
} from '../../base/option-validator.ts';
import { isValidVariableName } from '../../core/environment.ts';
import type { Value } from '../../values/value.ts';
import type { CallOptions, CommandHandler } from './api.ts';
import type { Bridge } from './bridge.ts';
import { isBytes, isObject, createMismatchError } from './inspect.ts';
import type { ShellSetup } from './shell-setup.ts';

/** The accumulated options of a chain of `with` calls. */
export interface ResolvedOptions extends Omit<CallOptions, 'grant' | 'handlers'> {
  /** Every grant applies, so a later `with` can only reduce the permissions of a call. */
  readonly grants: readonly Value[];
  readonly handlers?: Readonly<Record<string, CommandHandler>>;
  readonly setUpShell?: ShellSetup | undefined;
}

export const NO_OPTIONS: ResolvedOptions = { grants: [] };

const isFunction = (value: unknown): boolean => typeof value === 'function';
const hasProperty = (value: unknown, key: PropertyKey): boolean => key in Object(value);
const isNulFreeString = (value: unknown): boolean => typeof value === 'string' && !value.includes('\0');

const OUTPUT_RULE: OptionRule = [
  "a function, a writable stream or 'inherit'",
  (value) =>
    value === 'inherit' ||
    isFunction(value) ||
    (hasProperty(value, 'write') && hasProperty(value, 'writable')),
];

const RULES: OptionRules<CallOptions> = {
  cwd: ['a path', (value) => isNulFreeString(value) && value !== ''],
  env: ['an object', isObject],
  stdin: [
    'a string, a Uint8Array or a readable stream',
    (value) => typeof value === 'string' || isBytes(value) || hasProperty(value, Symbol.asyncIterator),
  ],
  stdout: OUTPUT_RULE,
  stderr: OUTPUT_RULE,
  timeout: ['a number of milliseconds > 0', (value) => typeof value === 'number' && value > 0],
  signal: [
    'an AbortSignal',
    (value) => hasProperty(value, 'aborted') && hasProperty(value, 'addEventListener'),
  ],
  grant: ['an object', isObject],
  handlers: ['an object', isObject],
  handler: ['a function', isFunction],
  bigint: BOOLEAN_RULE,
};

/** Returns `earlier` overridden by `added`. `env` and `handlers` are merged by key, and grants accumulate. */
export function mergeOptions(earlier: ResolvedOptions, added: unknown, bridge: Bridge): ResolvedOptions {
  const { grant, env, handlers, ...others } = validateCallOptions(added);
  return {
    ...earlier,
    ...others,
    ...(env && { env: { ...earlier.env, ...env } }),
    ...(handlers && { handlers: { ...earlier.handlers, ...handlers } }),
    grants: grant
      ? [...earlier.grants, bridge.fromHost(grant, 'variable', 'the option grant')]
      : earlier.grants,
  };
}

function validateCallOptions(options: unknown): CallOptions & Pick<ResolvedOptions, 'handlers'> {
  if (!isObject(options)) throw createMismatchError('the argument of .with', 'an object of options', options);
  const validated = validateOptions(options, RULES, {
    createUnknownOptionError: (message) => new TypeError(message),
    createMismatchError,
  });
  checkVariables(validated.env ?? {});
  checkHandlers(validated.handlers ?? {});
  return validated as CallOptions & Pick<ResolvedOptions, 'handlers'>;
}

function checkVariables(env: object): void {
  for (const [name, value] of Object.entries(env)) {
    if (!isValidVariableName(name)) throw new TypeError(`the option env cannot name a variable '${name}'`);
    if (value !== undefined && !isNulFreeString(value)) {
      throw createMismatchError(`the option env.${name}`, 'a string without NUL', value);
    }
  }
}

function checkHandlers(handlers: object): void {
  for (const [name, handler] of Object.entries(handlers)) {
    if (!isFunction(handler)) throw createMismatchError(`the option handlers.${name}`, 'a function', handler);
    if (name === 'echo')
      throw new TypeError('echo cannot have a handler; the option stdout receives its output');
    if (isCommandPath(name))
      throw new TypeError(`'${name}' cannot have a handler: a path always runs its file`);
  }
}
