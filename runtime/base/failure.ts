import type { Site } from './site.ts';

/**
 * The calls that a failure has left. Reports reach the implementation in call-stack.ts only through this
 * interface, so a program without calls does not contain it.
 */
export interface CallStack {
  /** Returns the sites of the calls, innermost first. */
  listSites(): Site[];
  mapSites(transform: (site: Site) => Site): CallStack | undefined;
  /** Returns the frames of a failure at `origin` as text, unless that is the only one. */
  format(origin: Site | undefined): string | undefined;
}

/** The external command whose failure this is. A host's call also records the end of its output. */
export interface FailedCommand {
  readonly argv: readonly string[];
  readonly stdout?: OutputTail | undefined;
  readonly stderr?: OutputTail | undefined;
}

export interface OutputTail {
  readonly text: string;
  /** Whether output precedes `text`, which may then start within a secret. */
  readonly isTruncated: boolean;
}

export interface FailureDetails {
  readonly status?: number;
  readonly hint?: string | undefined;
  /** The text that a capture had collected when it failed. It may be a secret. */
  readonly stdout?: string | undefined;
  readonly failedCommand?: FailedCommand | undefined;
  /**
   * The command could not be started, so this is not its result: `?`, `attempt`, `succeeds` and
   * `retry` rethrow it. `try` catches it.
   */
  readonly skipsFallbacks?: boolean | undefined;
  /** The script raised it with `fail`, so its report has no source excerpt. */
  readonly isExplicit?: boolean | undefined;
  /** The message says only that a command ended with its status, for which a shell prints nothing. */
  readonly isStatusOnly?: boolean | undefined;
  readonly callStack?: CallStack | undefined;
}

/**
 * A failure that `try` and `?` can recover from. It does not extend `Error`, because capturing an unused
 * JavaScript stack trace would dominate the cost of throwing and catching it.
 */
export class Failure {
  readonly status: number;
  readonly hint: string | undefined;
  readonly stdout: string | undefined;
  readonly failedCommand: FailedCommand | undefined;
  readonly skipsFallbacks: boolean | undefined;
  readonly isExplicit: boolean | undefined;
  readonly isStatusOnly: boolean | undefined;
  readonly callStack: CallStack | undefined;

  constructor(
    readonly message: string,
    /** Its `command` becomes the `cmd` of the error record. */
    readonly at: Site | undefined,
    details: FailureDetails = {},
  ) {
    this.status = details.status ?? 1;
    this.hint = details.hint;
    this.stdout = details.stdout;
    this.failedCommand = details.failedCommand;
    this.skipsFallbacks = details.skipsFallbacks;
    this.isExplicit = details.isExplicit;
    this.isStatusOnly = details.isStatusOnly;
    this.callStack = details.callStack;
  }
}

/** Returns a copy of `failure`, of the same subclass, with `changes` applied. */
export function updateFailure(failure: Failure, changes: Partial<Failure>): Failure {
  return Object.assign(Object.create(Object.getPrototypeOf(failure) as object) as Failure, failure, changes);
}

export function appendNote(failure: Failure, note: string): Failure {
  return updateFailure(failure, { message: `${failure.message}; ${note}`, isStatusOnly: false });
}

/** Records the text of a failed capture. If captures are nested, the innermost one with text is kept. */
export function attachStdout(failure: Failure, stdout: string | undefined): Failure {
  return stdout && !failure.stdout ? updateFailure(failure, { stdout }) : failure;
}

/** Thrown by `exit`, and propagated to the host. ral code cannot catch it. */
export class Exit {
  constructor(readonly status: number) {}
}

export function isSuccessfulExit(thrown: unknown): boolean {
  return thrown instanceof Exit && thrown.status === 0;
}

/** Creates the failure of the builtin called at `at`. The builtin's name is the prefix of `message`. */
export function createBuiltinFailure(at: Site, message: string, details?: FailureDetails): Failure {
  const text = [at.command, at.inputName, message].filter((part) => part !== undefined).join(': ');
  return new Failure(text, at, details);
}

/** Converts `thrown` to a ral outcome. Exceeding a V8 limit becomes an ordinary failure. */
export function toOutcome(thrown: unknown): Failure | Exit {
  if (thrown instanceof Failure || thrown instanceof Exit) return thrown;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  if (!(thrown instanceof RangeError)) return new Failure(`internal error: ${message}`, undefined);
  return new Failure(
    V8_LIMIT_MESSAGES.find(([substring]) => message.includes(substring))?.[1] ?? 'a value is too large',
    undefined,
  );
}

/** V8 throws `RangeError` for every limit, so a substring of its message selects the ral message. */
const V8_LIMIT_MESSAGES = [
  ['call stack', 'recursion limit exceeded: the recursion is too deep for the stack'],
  ['string length', 'a string cannot be longer than 536,870,888 UTF-16 units'],
  ['maximum size', 'a map cannot have more than 16,777,216 entries'],
] as const;

/** The status of a failure by timeout, as for the `timeout` program. */
export const TIMEOUT_STATUS = 124;
