/** Input that is copied in chunks, because an earlier stage is still writing it or because it is large. */
import { toBuffer } from '../../base/bytes.ts';
import { andThen } from '../../base/maybe-promise.ts';
import { pollIfOverdue } from '../../core/task.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import { MAX_BYTE_COUNT, type Call } from './call.ts';

/** Calls `onChunk` on each chunk of standard input, until it returns true or the input ends. */
export async function readStream(call: Call, onChunk: (chunk: Buffer) => boolean | undefined): Promise<void> {
  const { cx, at } = call;
  for (let chunk; (chunk = await cx.stdin.read(cx, at)) && !onChunk(toBuffer(chunk));)
    await yieldAfterChunk(call);
}

/** Waits for the output to drain, and lets signals and other tasks run. */
export async function yieldAfterChunk({ cx, at }: Call): Promise<void> {
  await andThen(cx.task.waitForDrain(at), pollIfOverdue);
  cx.task.throwIfCancelled(at);
}

/**
 * Reads standard input to its end, or until it exceeds `MAX_BYTE_COUNT`. In that case the system's program runs
 * on the rest with `argv`, and `restOutput` is its output.
 */
export async function summarizeStream(
  call: Call,
  argv: readonly string[],
): Promise<{ prefix: Buffer; restOutput: Buffer }> {
  const { cx, at } = call;
  const prefix = new BufferSink();
  await readStream(call, (chunk) => {
    prefix.write(cx, chunk, at);
    return prefix.size > MAX_BYTE_COUNT;
  });
  const restOutput = new BufferSink();
  if (prefix.size > MAX_BYTE_COUNT) await call.spawn(cx.with({ stdout: restOutput }), argv);
  return { prefix: toBuffer(prefix.getBytes()), restOutput: toBuffer(restOutput.getBytes()) };
}
