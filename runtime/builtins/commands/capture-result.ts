import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import { recoverFailure } from '../../core/calls/recover.ts';
import type { Context } from '../../core/context.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { decodeCapturedText, stripLineEnding } from '../../io/capture.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { expectBlockBody } from '../expect-block.ts';

export type CommandResult<Status> = { status: Status; stdout: string; stderr: string };

export function captureResult(cx: Context, block: Value, at: Site): MaybePromise<Value> {
  const body = expectBlockBody(block, at);
  const [stdout, stderr] = [new BufferSink(), new BufferSink()];
  const inner = cx.with({ stdout, uncapturedStdout: stdout, stderr });
  return whenSettled(
    () => body(inner),
    () => createCommandResult(0, decodeCapturedText(stdout.getContents(), at), stderr),
    (thrown) => {
      if (stdout.overflowed || stderr.overflowed) throw thrown;
      const failure = recoverFailure(inner, thrown);
      const message = failure.isStatusOnly ? '' : failure.message;
      return createCommandResult(failure.status, formatValue(stdout.getContents()), stderr, message);
    },
  );
}

/** Appends `message` to `stderr` as its last line, and removes the final line ending of each stream. */
export function createCommandResult<Status extends number>(
  status: Status,
  stdout: string,
  stderr: BufferSink,
  message = '',
): CommandResult<Status> {
  const errorOutput = formatValue(stderr.getContents());
  const separator = message && /[^\n]$/.test(errorOutput.slice(-1)) ? '\n' : '';
  return {
    status,
    stdout: stripLineEnding(stdout),
    stderr: stripLineEnding(errorOutput + separator + message),
  };
}
