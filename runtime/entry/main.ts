import type { Body } from '../core/calls/callable.ts';
import { whenSettled } from '../base/maybe-promise.ts';
import { Exit, toOutcome } from '../base/failure.ts';
import { processState } from '../base/process-state.ts';
import { restoreDefaultSignalActions } from '../os/node-defaults.ts';
import { mayBeBrokenPipe, SigpipeFailure } from '../io/broken-pipe.ts';
import { exitWithStatus } from '../process/exit.ts';
import { maskFailure } from '../process/mask-failure.ts';
import { reportFailure } from '../process/report-failure.ts';
import type { Run } from '../core/run.ts';
import { runProgram, type ProgramOptions } from './run-program.ts';

/** Runs `body` as the process's main program, and exits with the status that it returns or fails with. */
export function runMain(body: Body, options: ProgramOptions = {}): void {
  restoreDefaultSignalActions();
  let run: Run | undefined;
  const handleUncaught = (thrown: unknown): unknown =>
    run?.handleUncaught?.(thrown) || exitWithOutcome(thrown);
  process.on('uncaughtException', handleUncaught);
  process.on('beforeExit', () =>
    handleUncaught(new Error('the event loop ended before the script finished')),
  );
  const program: Body = (cx) => {
    run = cx.run;
    processState.signalHooks?.start(run);
    return body(cx);
  };
  void whenSettled(
    () => runProgram(program, { args: process.argv.slice(2), ...options, ownsProcess: true }),
    (status) => exitWithStatus(Number(status)),
    (thrown) => {
      const outcome = run?.uncaughtOutcome ?? toOutcome(thrown);
      // An `exit` in a cleanup determines the status. Subclasses of `Exit` come from the runtime, not the script.
      const isExplicitExit = outcome.constructor === Exit;
      if (run?.signal && !isExplicitExit) return processState.signalHooks!.exit(run.signal, outcome);
      return exitWithOutcome(outcome);
    },
  );
}

function exitWithOutcome(thrown: unknown): void {
  const outcome = toOutcome(thrown);
  if (outcome instanceof Exit) return exitWithStatus(outcome.status);
  try {
    // `program | head` is not an error to report.
    if (!(outcome instanceof SigpipeFailure && mayBeBrokenPipe(1))) reportFailure(maskFailure(outcome));
  } finally {
    exitWithStatus(outcome.status || 1);
  }
}
