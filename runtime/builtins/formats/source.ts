import { createBuiltinFailure, type Failure } from '../../base/failure.ts';
import { createSourceFile, getPosition, type Site } from '../../base/site.ts';
import { normalizeInt } from '../../values/numbers.ts';
import type { Value } from '../../values/value.ts';
import { parseNumber } from '../codecs/json/numbers.ts';
import { DEPTH_LIMIT, MAX_NUMBER_LENGTH, NUL_HINT } from '../codecs/json/validator.ts';

/** The text of a configuration file, and the checks that its decoders share. No failure quotes a value. */
export class Source {
  /** With LF line endings. */
  readonly text: string;

  constructor(
    text: string,
    private readonly at: Site,
  ) {
    this.text = createSourceFile('', text).text;
    const nulOffset = this.text.indexOf('\0');
    if (nulOffset >= 0) throw this.createFailure('unexpected NUL character', nulOffset, NUL_HINT);
  }

  createFailure(reason: string, offset: number, hint?: string): Failure {
    const { line, column } = getPosition({ path: '', text: this.text }, offset);
    return createBuiltinFailure(this.at, `${reason} at line ${line} column ${column}`, { hint });
  }

  createDuplicateKeyFailure(key: string, offset: number): Failure {
    return this.createFailure(`duplicate key ${JSON.stringify(key)}`, offset);
  }

  createDepthFailure(offset: number): Failure {
    return this.createFailure(`more than ${DEPTH_LIMIT} nested levels`, offset);
  }

  checkDepth(depth: number, offset: number): void {
    if (depth > DEPTH_LIMIT) throw this.createDepthFailure(offset);
  }

  /** An escape such as `\ud800` denotes no character. */
  checkString(text: string, offset: number): string {
    if (!text.isWellFormed()) throw this.createFailure('lone surrogate', offset);
    return text;
  }

  /** `token` is decimal with an optional sign, or has the prefix `0x`, `0o` or `0b`. */
  parseInt(token: string, offset: number): Value {
    this.checkNumberLength(token, offset);
    const value = Number(token);
    // Adding 0 turns -0 into 0.
    return Number.isSafeInteger(value) ? value + 0 : normalizeInt(BigInt(token));
  }

  /** `token` is a decimal that may have a `+`, leading zeros, or no digit on one side of its point. */
  parseFloat(token: string, offset: number): Value {
    const parts = /^(?:\+|(-))?0*(\d*)\.?(\d*)(e[-+]?\d+)?$/i.exec(token);
    if (!parts)
      throw this.createFailure(
        'a Float cannot be infinite or NaN',
        offset,
        'quote it to read it as a String',
      );
    const [, sign = '', integer, fraction, exponent = ''] = parts;
    const jsonToken = `${sign}${integer || 0}.${fraction || 0}${exponent}`;
    this.checkNumberLength(jsonToken, offset);
    return parseNumber(jsonToken);
  }

  checkNumberLength(token: string, offset: number): void {
    if (token.length > MAX_NUMBER_LENGTH)
      throw this.createFailure(`a number has more than ${MAX_NUMBER_LENGTH} characters`, offset);
  }
}
