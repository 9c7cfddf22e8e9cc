/** The inputs of the utilities that read files or standard input. */
import type { Stats } from 'node:fs';
import { toBuffer } from '../../base/bytes.ts';
import { fs } from '../../os/descriptors.ts';
import { skipBytes } from '../../os/file-offset.ts';
import { waitForImmediate } from '../../os/timers.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { RedirectedInput } from '../../io/redirected-input.ts';
import { reserveBytes, type Call, type Result } from './call.ts';
import { decline, tryInProcess } from './decline.ts';
import { readTargetStats, resolveOperand, withOpenFile } from './files.ts';

/** A regular file, or bytes in memory. Reading it has no effect, so the call can still decline. */
export interface Input {
  readonly size: number;
  /** Undefined if a child would read it from a pipe. */
  readonly stats: Stats | undefined;
  /** Returns the bytes from offset `start` up to `end`, which is at most `size`. */
  read(start: number, end: number): Buffer;
  /** Advances standard input past `byteCount` bytes that were read. It empties a pipe. */
  consume?(byteCount: number): void;
}

/**
 * Calls `onInputs` with the input that each of `operands` names, where `-` and an empty list mean standard
 * input. If that is the only input and an earlier stage is still writing it, calls `onStream` instead.
 */
export function withInputs(
  call: Call,
  operands: readonly string[],
  onInputs: (inputs: Input[]) => Result,
  onStream: () => Result = decline,
): Result {
  if (operands.length > 0 && !operands.includes('-'))
    return onInputs(operands.map((operand) => getFileInput(call, operand)));
  const { cx, at } = call;
  const { stdin } = cx;
  // Inherited input may be a terminal, or be shared with other processes.
  if (!(stdin instanceof RedirectedInput) || operands.indexOf('-') !== operands.lastIndexOf('-')) decline();
  const useInput = (input: Input | undefined): Result => {
    if (operands.length <= 1) return input ? onInputs([input]) : onStream();
    return onInputs(
      operands.map((operand) => (operand === '-' ? (input ?? decline()) : getFileInput(call, operand))),
    );
  };
  if (stdin.descriptor !== undefined) return useInput(getRedirectedFile(call, stdin, stdin.descriptor));
  const input = getBufferedInput(call, stdin);
  if (input) return useInput(input);
  // An earlier stage that runs in process is usually complete by then.
  return cx.task
    .wait(waitForImmediate(), at)
    .then(() => tryInProcess(() => useInput(getBufferedInput(call, stdin))));
}

function getFileInput(call: Call, operand: string): Input {
  const path = resolveOperand(call, operand);
  const stats = readTargetStats(path);
  if (!stats?.isFile()) decline();
  return {
    size: stats.size,
    stats,
    read: (start, end) =>
      withOpenFile(path, fs.constants.O_RDONLY, (file) => readRange(call, file, stats, start, end)),
  };
}

function getRedirectedFile(call: Call, { source, replayable }: RedirectedInput, descriptor: number): Input {
  flushOutput();
  const stats = fs.fstatSync(descriptor);
  // Node cannot get or set a file offset, so it is known only while it is 0. A file in /proc has no size.
  if (source.isUsed || replayable || !stats.isFile() || stats.size === 0) decline();
  return {
    size: stats.size,
    stats,
    read: (start, end) => readRange(call, descriptor, stats, start, end),
    consume(byteCount) {
      source.isUsed = true;
      skipBytes(descriptor, byteCount);
    },
  };
}

function getBufferedInput(call: Call, stdin: RedirectedInput): Input | undefined {
  const { cx, at } = call;
  const bytes = stdin.replayable ? undefined : stdin.source.peek?.();
  if (!bytes) return undefined;
  return {
    size: bytes.length,
    stats: undefined,
    read(start, end) {
      reserveBytes(call, end - start);
      return toBuffer(bytes).subarray(start, end);
    },
    consume: () => void stdin.read(cx, at),
  };
}

/** Declines if the file does not have the size in `stats`, as when it is growing or is in /sys. */
export function readRange(
  call: Call,
  descriptor: number,
  { size }: Stats,
  start: number,
  end: number,
): Buffer {
  const length = end - start;
  reserveBytes(call, length);
  const buffer = Buffer.allocUnsafe(end === size ? length + 1 : length);
  if (fs.readSync(descriptor, buffer, 0, buffer.length, start) !== length) decline();
  return buffer.subarray(0, length);
}
