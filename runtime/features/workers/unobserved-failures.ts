/** Fails the run for each worker that failed and was never awaited, polled, raced or cancelled. */
import { BrokenPipe } from '../../io/broken-pipe.ts';
import { maskFailure } from '../../process/mask-failure.ts';
import { renderFailure } from '../../process/report-failure.ts';
import type { Run } from '../../core/run.ts';
import { Failure, updateFailure } from '../../base/failure.ts';
import { memoizeByKey } from '../../base/memoize.ts';
import type { Site } from '../../base/site.ts';
import { ValueMasker } from '../audit/value-masker.ts';
import type { Handle } from './handle.ts';
import { joinHints } from './worker-errors.ts';
import type { Outcome } from './worker.ts';

interface UnobservedFailure {
  readonly failure: Failure;
  /** The call that started the worker. */
  readonly at: Site;
}

type UnobservedFailures = Map<Handle, UnobservedFailure>;

const HINT =
  'this failure is from a worker that was never awaited; `await` its handle to handle it, or `cancel` it';

const getUnobservedFailures = /* @__PURE__ */ memoizeByKey((run: Run): UnobservedFailures => {
  run.atEnd(() => reportUnobservedFailures(run));
  return new Map();
});

/** Records `outcome` if it is a failure, until `handle` is observed. Call it only before the run ends. */
export function recordUnobservedFailure(run: Run, handle: Handle, outcome: Outcome, at: Site): void {
  const failure = findFailure(outcome, at);
  if (!failure || handle.isObserved) return;
  const failures = getUnobservedFailures(run).set(handle, { failure, at });
  handle.onObserved = () => failures.delete(handle);
}

function findFailure(outcome: Outcome, at: Site): Failure | undefined {
  if (outcome instanceof Failure) return outcome;
  if ('value' in outcome || outcome instanceof BrokenPipe || outcome.status === 0) return undefined;
  return new Failure(`the worker exited with status ${outcome.status}`, at, outcome);
}

/** Writes each worker's standard error and failure. The earliest is last, and fails a run that has not failed. */
export function reportUnobservedFailures(run: Run): void {
  const failures = getUnobservedFailures(run);
  const cx = run.rootContext;
  const entries = [...failures];
  failures.clear();
  for (const entry of entries.toReversed()) {
    const [handle, { failure, at }] = entry;
    const hint = joinHints(failure.hint, HINT);
    const reported = updateFailure(failure, { at: failure.at ?? at, hint });
    const isRunFailure = entry === entries[0] && !run.hasFailed && !run.deferredFailure;
    if (isRunFailure) run.deferredFailure = reported;
    try {
      const stderr = new ValueMasker(run).maskBytes(handle.getOutput().stderr);
      if (stderr.length > 0) cx.stderr.write(cx, stderr, at);
      if (stderr.length > 0 && stderr.at(-1) !== 0x0a) cx.stderr.write(cx, '\n', at);
      // A failed capture's text is shown only for the failure that ends the script.
      if (!isRunFailure)
        cx.stderr.write(
          cx,
          renderFailure(maskFailure(updateFailure(reported, { stdout: '' }), run), false),
          at,
        );
    } catch {
      // Standard error is not writable. The run still fails, and its other `atEnd` callbacks must run.
    }
  }
}
