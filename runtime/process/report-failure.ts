import type { Failure } from '../base/failure.ts';
import { renderReport } from '../base/report.ts';
import { formatPosition } from '../base/site.ts';
import { isTerminal, writeAll } from '../os/descriptors.ts';

/** Writes the failure that ended the program to standard error. */
export function reportFailure(failure: Failure): void {
  writeAll(2, renderFailure(failure));
}

/** Returns the diagnostic for an uncaught failure, preceded by the text of the capture that it ended. */
export function renderFailure(
  { message, at, hint, stdout, isExplicit, callStack }: Failure,
  useColor = !process.env.NO_COLOR && isTerminal(2),
): string {
  const content =
    isExplicit && at ? { message: `${message.trimEnd()} (at ${formatPosition(at)})` } : { message, span: at };
  const report = renderReport({ severity: 'error', code: 'R0001', ...content, hint }, useColor);
  const frames = callStack?.format(at);
  return `${stdout ? `${stdout}\n` : ''}${report}${frames ? `  stack:${frames}\n` : ''}`;
}
