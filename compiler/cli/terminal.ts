import { getErrorCode, isTerminal, writeAll } from '../../runtime/os/descriptors.ts';

export const STDOUT = 1;
export const STDERR = 2;

/** Writes `text` to `descriptor`. Ignores EPIPE, since a reader such as `head` may close the pipe early. */
export function writeText(descriptor: number, text: string): void {
  try {
    writeAll(descriptor, text);
  } catch (thrown) {
    if (getErrorCode(thrown) !== 'EPIPE') throw thrown;
  }
}

export function isColorEnabled(): boolean {
  return !process.env.NO_COLOR && isTerminal(STDERR);
}

export function printMessage(message: string): void {
  writeText(STDERR, `ralc: ${message}\n`);
}
