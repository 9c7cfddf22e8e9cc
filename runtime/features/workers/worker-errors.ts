/** Adds diagnostic context to a worker's failure. */
import { Failure, updateFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Run } from '../../core/run.ts';
import { ValueMasker } from '../audit/value-masker.ts';
import { formatKindAndText, formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';

const MAX_TAIL_BYTES = 2048;
const MAX_TAIL_LINES = 10;

/** Returns a worker's failure as the builtin at `at` raises it, with the end of `stderr` in the hint. */
export function attachStderrTail(run: Run, failure: Failure, stderr: Uint8Array, at: Site): Failure {
  // Masked first, since the tail may start within a secret.
  const tail = formatValue(new ValueMasker(run).maskBytes(stderr).subarray(-MAX_TAIL_BYTES))
    .trim()
    .split('\n')
    .slice(-MAX_TAIL_LINES)
    .join('\n');
  return new Failure(
    failure.message,
    // The source location is the worker's, but the command that failed here is the builtin.
    { ...(failure.at ?? at), command: at.command },
    { ...failure, hint: joinHints(failure.hint, tail && `the worker wrote to standard error:\n${tail}`) },
  );
}

/** Returns a job's failure as `par` raises it, with the item that failed in the hint. */
export function attachFailedItem(thrown: unknown, index: number, item: Value): unknown {
  if (!(thrown instanceof Failure) || thrown.at?.command === 'fail') return thrown;
  // Only a scalar is shown, since a record may contain a secret.
  const itemText = typeof item === 'object' ? '' : `, ${formatKindAndText(item)}`;
  const hint = joinHints(`\`par\` failed on the item at index ${index}${itemText}`, thrown.hint);
  return updateFailure(thrown, { hint });
}

export function joinHints(...hints: readonly (string | undefined)[]): string | undefined {
  return hints.filter(Boolean).join('\n') || undefined;
}
