/** Each standalone module has its own copy of the class, so `instanceof` tests for this global symbol. */
const BRAND = /* @__PURE__ */ Symbol.for('ralc.RalError');

/** A position in the ral call stack. `line` and `column` are 1-based. */
export interface RalStackFrame {
  /** The innermost named function that contains the position. */
  readonly functionName: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The number of frames that are omitted between this one and the next. */
  readonly omittedCount: number;
}

export interface RalErrorDetails {
  readonly status: number;
  readonly command?: string | undefined;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly hint?: string | undefined;
  readonly frames?: readonly RalStackFrame[] | undefined;
  readonly argv?: readonly string[] | undefined;
  readonly stdout?: string | undefined;
  readonly stderr?: string | undefined;
  readonly cause?: unknown;
}

/** A failure that ral code did not catch. */
export class RalError extends Error {
  override readonly name = 'RalError';
  /** The status with which a script would exit on this failure. */
  readonly status: number;
  /** The command or builtin that failed. */
  readonly command: string | undefined;
  /** The source location. `line` and `column` are 1-based. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  /** A suggested fix. */
  readonly hint: string | undefined;
  /** The end of the failed command's standard error, with known secrets masked. */
  readonly stderr: string;
  /**
   * The end of the failed command's standard output, or else of a failed capture's. Like `argv` it may contain a
   * secret that is not known, so it is non-enumerable and is not logged.
   */
  declare readonly stdout: string;
  /** The name and arguments of the external command that failed, with known secrets masked. */
  declare readonly argv: readonly string[] | undefined;
  /** The ral call stack, innermost first. It is non-enumerable, since `stack` shows it. */
  declare readonly frames: readonly RalStackFrame[];

  constructor(message: string, details: RalErrorDetails) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.status = details.status;
    this.command = details.command;
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.hint = details.hint;
    this.stderr = details.stderr ?? '';
    Object.defineProperty(this, 'frames', { value: details.frames ?? [] });
    Object.defineProperty(this, 'argv', { value: details.argv });
    Object.defineProperty(this, 'stdout', { value: details.stdout ?? '' });
    Object.defineProperty(this, BRAND, { value: true });
    // Node prints the name of the class, which bundlers and minifiers change.
    Object.defineProperty(RalError, 'name', { value: 'RalError' });
  }

  static override [Symbol.hasInstance](value: unknown): value is RalError {
    return this === RalError ? BRAND in Object(value) : super[Symbol.hasInstance](value);
  }
}
