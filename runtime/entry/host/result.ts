/** `.result`: a call's status and output, as `capture-result` returns them in ral. */
import { createCommandResult, type CommandResult } from '../../builtins/commands/capture-result.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { formatValue } from '../../values/format.ts';
import type { CallResult } from './api.ts';
import type { CallVariant } from './call.ts';
import { findFailure } from './errors.ts';
import { RalError } from './ral-error.ts';

const OVERFLOW_MESSAGE =
  '.result cannot collect more than 500 MB of a stream; use .lines or the option stdout';

/** Rejects only for an invalid argument or result, an abort, or more output than a buffer can hold. */
export async function collectResult(
  startCall: (variant: CallVariant) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<CallResult<unknown>> {
  const [stdout, stderr] = [new BufferSink(), new BufferSink()];
  const createResult = <Status extends number>(status: Status, message?: string): CommandResult<Status> => {
    // The script may have recovered from the failed write, and the output is then incomplete.
    if (stdout.overflowed || stderr.overflowed) throw new RangeError(OVERFLOW_MESSAGE);
    return createCommandResult(status, formatValue(stdout.getContents()), stderr, message);
  };
  try {
    const value = await startCall({ stdout, stderr });
    return { ...createResult(0), value };
  } catch (error) {
    if (!(error instanceof RalError) || signal?.aborted) throw error;
    const failure = findFailure(error);
    const message = failure && !failure.isStatusOnly ? error.message : '';
    // The enumerable fields are plain data, and already describe the failure.
    return Object.defineProperty({ ...createResult(error.status, message), error }, 'error', {
      enumerable: false,
    });
  }
}
