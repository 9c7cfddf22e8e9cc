/** The maximum nesting depth of arrays and objects. */
export const DEPTH_LIMIT = 127;
/** Conversion between text and bigint takes superlinear time. */
export const MAX_NUMBER_LENGTH = 100_000;

export const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const SPACE = /[ \t\n\r]*/y;
const LITERAL = /true|false|null/y;
// eslint-disable-next-line no-control-regex
const PLAIN_CHARACTERS = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\["\\/bfnrt]/y;
const HEX_ESCAPE =
  /\\u(?:[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|(?![dD][89a-fA-F])[\da-fA-F]{4})/y;

/** A syntax error in a JSON text, at the UTF-16 `offset`. */
export class JsonSyntaxError {
  constructor(
    readonly reason: string,
    readonly offset: number,
    readonly hint?: string,
  ) {}
}

/**
 * Scans JSON and throws its first `JsonSyntaxError`. The messages of `JSON.parse` vary between Node versions.
 */
export class JsonValidator {
  constructor(
    private readonly text: string,
    public offset = 0,
  ) {}

  validateDocument(): void {
    this.#validateValue(0);
    this.#skipToken(SPACE);
    if (this.offset < this.text.length) {
      throw this.#createError(
        'unexpected text after the value',
        '`from-json` reads one value; `from-jsonl` reads one on each line, and a line ends at LF or CRLF',
      );
    }
  }

  validateString(): void {
    this.offset++;
    do this.#skipToken(PLAIN_CHARACTERS);
    while (this.#skipToken(ESCAPE) || this.#skipToken(HEX_ESCAPE));
    if (this.text[this.offset] === '"') this.offset++;
    else if (this.text[this.offset] !== '\\') throw this.#createExpectationError('the end of the string');
    else
      throw this.#createError(
        /^\\u[\da-fA-F]{4}/.test(this.text.slice(this.offset)) ? 'lone surrogate' : 'invalid escape',
      );
  }

  #validateValue(depth: number): void {
    this.#skipToken(SPACE);
    const first = this.text[this.offset];
    if (first === '"') this.validateString();
    else if (first === '[' || first === '{') this.#validateContainer(first === '[' ? ']' : '}', depth + 1);
    else if (!this.#skipToken(LITERAL)) this.#validateNumber();
  }

  #validateNumber(): void {
    const start = this.offset;
    if (!this.#skipToken(NUMBER)) throw this.#createExpectationError('a value');
    if (/[\d.eE]/.test(this.text.charAt(this.offset))) throw new JsonSyntaxError('invalid number', start);
    if (this.offset - start > MAX_NUMBER_LENGTH)
      throw new JsonSyntaxError(`a number has more than ${MAX_NUMBER_LENGTH} characters`, start);
  }

  #validateContainer(closingBracket: string, depth: number): void {
    if (depth > DEPTH_LIMIT) throw this.#createError(`more than ${DEPTH_LIMIT} nested levels`);
    this.offset++;
    if (this.#consumeCharacter(closingBracket)) return;
    do {
      if (this.#consumeCharacter(closingBracket))
        throw new JsonSyntaxError('trailing comma', this.offset - 1);
      if (closingBracket === '}') this.#validateKey();
      this.#validateValue(depth);
    } while (this.#consumeCharacter(','));
    if (!this.#consumeCharacter(closingBracket))
      throw this.#createExpectationError(`',' or '${closingBracket}'`);
  }

  #validateKey(): void {
    if (this.text[this.offset] !== '"') throw this.#createExpectationError('a key in double quotes');
    this.validateString();
    if (!this.#consumeCharacter(':')) throw this.#createExpectationError("':'");
  }

  #consumeCharacter(character: string): boolean {
    this.#skipToken(SPACE);
    if (this.text[this.offset] !== character) return false;
    this.offset++;
    return true;
  }

  #skipToken(token: RegExp): boolean {
    token.lastIndex = this.offset;
    if (!token.test(this.text)) return false;
    this.offset = token.lastIndex;
    return true;
  }

  #createExpectationError(expected: string): JsonSyntaxError {
    const code = this.text.codePointAt(this.offset);
    if (code === undefined)
      return this.#createError(`expected ${expected}, found the end of input`, TRUNCATED_INPUT_HINT);
    const character = String.fromCodePoint(code);
    const description = /[\p{C}\p{Z}]/u.test(character)
      ? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
      : `'${character}'`;
    return this.#createError(`expected ${expected}, found ${description}`, HINTS[character]);
  }

  #createError(reason: string, hint?: string): JsonSyntaxError {
    return new JsonSyntaxError(reason, this.offset, hint);
  }
}

const TRUNCATED_INPUT_HINT = 'the input is empty or truncated, or `from-jsonl` read a value that spans lines';

export const NUL_HINT = 'UTF-16 text contains NUL characters; convert it with `iconv -f UTF-16LE -t UTF-8`';

const HINTS: Readonly<Record<string, string>> = {
  '\0': NUL_HINT,
  '/': 'JSON has no comments',
  "'": 'JSON strings are written in double quotes',
  '`': 'remove the Markdown fence around the JSON',
  N: 'JSON has no NaN or None; use null',
  I: 'JSON has no Infinity',
};
