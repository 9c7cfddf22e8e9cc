import { attachStdout, Exit, Failure, toOutcome, type FailedCommand } from '../../base/failure.ts';
import { getPosition } from '../../base/site.ts';
import type { Context } from '../context.ts';
import type { Fields } from '../../values/value.ts';

/** Returns the failure that `try`, `?` or a similar form has caught. Rethrows an `exit` or a cancellation. */
export function recoverFailure(cx: Context, thrown: unknown): Failure {
  const outcome = toOutcome(thrown);
  if (outcome instanceof Exit) throw outcome;
  cx.task.throwIfCancelled(outcome.at);
  cx.task.status = outcome.status;
  return attachStdout(outcome, cx.stdout.discardFailedAttempt?.(cx));
}

/** `recoverFailure` for `?`, `attempt`, `succeeds` and `retry`, which cannot inspect the failure. */
export function recoverForFallback(cx: Context, thrown: unknown): Failure {
  if (thrown instanceof Failure && thrown.skipsFallbacks) throw thrown;
  return recoverFailure(cx, thrown);
}

/** The command of each error record that has one, so that `fail $error` raises it again. */
export const failedCommands = /* @__PURE__ */ new WeakMap<object, FailedCommand>();

/** Creates the record that a `try` handler receives. */
export function createErrorRecord({ at, status, message, stdout = '', failedCommand }: Failure): Fields {
  const { line, column } = at ? getPosition(at.file, at.start) : { line: 0, column: 0 };
  const record = { cmd: at?.command ?? '<runtime>', status, message, line, col: column, stdout };
  if (failedCommand) failedCommands.set(record, failedCommand);
  return record;
}
