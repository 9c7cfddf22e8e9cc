/** Converts ral failures to `RalError`s, and JavaScript exceptions to ral failures. */
import { toProcessStatus } from '../../process/exit.ts';
import { Exit, Failure, toOutcome, type FailedCommand } from '../../base/failure.ts';
import { maskText } from '../../base/mask-text.ts';
import { getPosition, SYNTHETIC_SITE, type Site } from '../../base/site.ts';
import { formatFrames, listFrames } from '../../base/stack-frames.ts';
import { failedCommands } from '../../core/calls/recover.ts';
import type { Run } from '../../core/run.ts';
import { listSecretAppearances } from '../../core/secrets.ts';
import { maskFailure } from '../../process/mask-failure.ts';
import { getThrownMessage } from './inspect.ts';
import { formatTail } from './output-tail.ts';
import { RalError, type RalErrorDetails } from './ral-error.ts';

/** A failure caused by a JavaScript exception. */
export class HostFailure extends Failure {
  constructor(
    readonly cause: unknown,
    context: string,
    at: Site,
  ) {
    super(`${context}: ${getThrownMessage(cause)}`, at, {
      status: cause instanceof RalError ? cause.status : 1,
    });
  }
}

/** The original outcome of each `RalError`, so that one that a callback rethrows propagates unchanged. */
const originalOutcomes = /* @__PURE__ */ new WeakMap<RalError, Failure | Exit>();

/** Masks the secrets of the process, and those of `run`. */
export function toHostError(thrown: unknown, run?: Run, signal?: AbortSignal): RalError {
  const outcome = toOutcome(thrown);
  const error =
    outcome instanceof Exit ? createExitError(outcome, run) : createFailureError(outcome, run, signal);
  originalOutcomes.set(error, outcome);
  // The runtime's stack frames are useless to the caller, so those of ral replace them.
  error.stack = `${error.name}: ${error.message}${formatFrames(error.frames)}`;
  return error;
}

/** The `Exit` of an `exec` has a failed command. */
function createExitError(exit: Exit, run: Run | undefined): RalError {
  const status = toProcessStatus(exit.status);
  const failedCommand = failedCommands.get(exit);
  return new RalError(`exited with status ${status}`, {
    status,
    command: 'exit',
    ...(failedCommand && describeFailedCommand(failedCommand, run)),
  });
}

function createFailureError(
  failure: Failure,
  run: Run | undefined,
  signal: AbortSignal | undefined,
): RalError {
  const { message, status, hint, at, callStack } = maskFailure(failure, run);
  return new RalError(message, {
    status: toProcessStatus(status),
    hint,
    frames: listFrames(at, callStack),
    ...describeFailedCommand(failure.failedCommand, run, failure.stdout),
    command: at?.command,
    ...(at && at !== SYNTHETIC_SITE && { file: at.file.path, ...getPosition(at.file, at.start) }),
    ...(signal?.aborted && { cause: signal.reason }),
    ...(failure instanceof HostFailure && { cause: failure.cause }),
  });
}

function describeFailedCommand(
  failedCommand: FailedCommand | undefined,
  run: Run | undefined,
  capturedText = '',
): Pick<RalErrorDetails, 'argv' | 'stdout' | 'stderr'> {
  const appearances = listSecretAppearances(run);
  const { argv, stderr, stdout = { text: capturedText, isTruncated: false } } = failedCommand ?? {};
  return {
    argv: argv && maskArguments(argv, appearances),
    stdout: formatTail(stdout, appearances),
    stderr: stderr && formatTail(stderr, appearances),
  };
}

/** A secret that contains spaces may span arguments, each of which is then masked. */
function maskArguments(argv: readonly string[], appearances: readonly string[]): string[] {
  // No argument contains NUL, so it can mark the masked characters.
  const marked = maskText(argv.join(' '), appearances, (match) => '\0'.repeat(match.length));
  let offset = 0;
  return argv.map(({ length }) => marked.slice(offset, (offset += length + 1) - 1).replace(/\0+/g, '***'));
}

/** Returns the failure from which `error` was created, unless that was an `exit`. */
export function findFailure(error: RalError): Failure | undefined {
  const outcome = originalOutcomes.get(error);
  return outcome instanceof Failure ? outcome : undefined;
}

/** Converts `thrown`, an exception from a callback, to a ral outcome. `context` prefixes its message. */
export function convertHostException(thrown: unknown, context: string, at: Site): Failure | Exit {
  return originalOutcomes.get(thrown as RalError) ?? new HostFailure(thrown, context, at);
}
