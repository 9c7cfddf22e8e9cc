/** Validates an options object from a JavaScript caller, for the compiler's API and for compiled libraries. */

/** `expected` completes the sentence "the option must be …". */
export type OptionRule = readonly [expected: string, isValid: (value: unknown) => boolean];
export type OptionRules<Options> = Readonly<Record<keyof Options, OptionRule>>;

export interface OptionErrorFactory {
  createUnknownOptionError(message: string): Error;
  /** `subject` names the option, as in "the option cwd". */
  createMismatchError(subject: string, expected: string, value: unknown): Error;
}

export const BOOLEAN_RULE: OptionRule = ['a boolean', (value) => typeof value === 'boolean'];

/**
 * Returns a copy of `options` without its undefined values. Throws an error from `errors` for the first option
 * that has no rule in `rules` or violates its rule.
 */
export function validateOptions<Options>(
  options: object,
  rules: OptionRules<Options>,
  errors: OptionErrorFactory,
): Options {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(rules, name)) {
      throw errors.createUnknownOptionError(
        `there is no option '${name}'; the options are ${Object.keys(rules).join(', ')}`,
      );
    }
    const [expected, isValid] = rules[name as keyof Options];
    if (!isValid(value)) throw errors.createMismatchError(`the option ${name}`, expected, value);
  }
  return Object.fromEntries(entries) as Options;
}
