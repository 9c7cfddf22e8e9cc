import { memoize } from '../base/memoize.ts';

export const fs = /* @__PURE__ */ process.getBuiltinModule('node:fs');

/** The default capacity of a pipe, and therefore the largest useful size of a read or write. */
export const CHUNK_SIZE = 65_536;

export function getErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Returns the system's description of `error`, such as "no such file or directory". */
export function getErrorDescription(error: unknown): string {
  // Some of Deno's errors have their number only in the message.
  const { message, errno = -Number(/\(os error (\d+)\)$/.exec(message)?.[1]) } =
    error as NodeJS.ErrnoException;
  return process.getBuiltinModule('node:util').getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function isTerminal(descriptor: number): boolean {
  // The first test saves most programs the milliseconds that loading `node:tty` takes.
  return (
    fs.fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(descriptor)
  );
}

/** Returns the result of the read or write `operation`, or undefined if it fails with EAGAIN. */
export function tryNonBlocking<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (getErrorCode(error) === 'EAGAIN') return undefined;
    throw error;
  }
}

/** Retries `operation` while it fails with EAGAIN, since another process may have set O_NONBLOCK. */
export function retryUntilReady<T>(operation: () => T): T {
  for (let delayMs = 0.05; ; delayMs = Math.min(delayMs * 2, 20)) {
    const result = tryNonBlocking(operation);
    if (result !== undefined) return result;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
  }
}

/**
 * Deno repeats a partial write, and loses the byte count if the repetition fails with EAGAIN. A write of at most
 * PIPE_BUF bytes is never partial.
 */
export function getMaxWriteSize(): number {
  return process.versions.deno ? 4096 : 2 ** 30;
}

export function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === 'string' ? encodeIntoSharedBuffer(data) : data;
  for (let offset = 0; offset < bytes.length;) {
    const length = Math.min(bytes.length - offset, getMaxWriteSize());
    offset += retryUntilReady(() => fs.writeSync(descriptor, bytes, offset, length));
  }
}

const getEncodeBuffer = /* @__PURE__ */ memoize((): Buffer => Buffer.allocUnsafeSlow(CHUNK_SIZE * 4));

/**
 * Encodes `text` as UTF-8. The result is valid until the next call. The shared buffer is used if the
 * worst-case length fits, which avoids measuring `text`.
 */
function encodeIntoSharedBuffer(text: string): Uint8Array {
  const buffer = getEncodeBuffer();
  return text.length * 3 <= buffer.length ? buffer.subarray(0, buffer.write(text)) : toByteArray(text);
}

export function toByteArray(data: string | Uint8Array): Uint8Array {
  return typeof data === 'string' ? Buffer.from(data) : data;
}

/** Returns the buffer that all reads share. Callers copy the bytes out at once: most reads are far shorter. */
export const getReadBuffer = /* @__PURE__ */ memoize((): Buffer => Buffer.allocUnsafeSlow(CHUNK_SIZE));

/** Reads once from `descriptor`. The result is empty at end of file. */
export function readChunk(descriptor: number): Uint8Array {
  const buffer = getReadBuffer();
  return Buffer.from(buffer.subarray(0, fs.readSync(descriptor, buffer, 0, CHUNK_SIZE, null)));
}

/**
 * On Linux, reopens the pipe or terminal on `descriptor`, so that `flags` do not affect processes that share it.
 * Other systems duplicate `descriptor`, and ignore status flags such as O_NONBLOCK.
 */
export function reopenDescriptor(descriptor: number, flags: number): number {
  return fs.openSync(`${process.platform === 'linux' ? '/proc/self' : '/dev'}/fd/${descriptor}`, flags);
}
