import { isInputError } from '../link/input-error.ts';
import { printMessage } from './terminal.ts';

/** Prints a one-line message for `thrown`, and returns the exit status. */
export function reportFailure(thrown: unknown): number {
  if (isInputError(thrown)) {
    printMessage(thrown.message);
    return thrown.status;
  }
  printMessage(formatUnexpectedError(thrown));
  return 1;
}

function formatUnexpectedError(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `internal error: ${String(thrown)}`;
  if (!('syscall' in thrown)) return `internal error: ${thrown.message}`;
  return thrown.syscall === 'uv_cwd' ? 'the working directory no longer exists' : thrown.message;
}
