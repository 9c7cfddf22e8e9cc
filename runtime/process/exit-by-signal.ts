import { Failure, type Exit } from '../base/failure.ts';
import { fs } from '../os/descriptors.ts';
import { startTimer } from '../os/timers.ts';
import { exitWithStatus } from './exit.ts';
import { maskFailure } from './mask-failure.ts';
import { renderFailure } from './report-failure.ts';

const REPORT_TIMEOUT_MS = 500;
const DENO_SIGNAL_TIMEOUT_MS = 2000;

/**
 * Reports `outcome` and dies by `signal`, which must have its default action. A parent shell continues
 * its own script after a child that merely exits with status 130.
 */
export function exitBySignal(signal: NodeJS.Signals, outcome: Failure | Exit): void {
  const raiseSignal = (isReported: boolean): void => {
    // SIGQUIT would dump a core that contains the script's data. But `exit` waits for a blocked write.
    const isRaised = signal !== 'SIGQUIT' || !isReported;
    if (isRaised) process.kill(process.pid, signal);
    // Process 1 survives its own signal.
    const exit = (): void =>
      exitWithStatus(128 + process.getBuiltinModule('node:os').constants.signals[signal]);
    // Deno performs the default action on another thread, some time after `kill` returns.
    if (isRaised && process.versions.deno) startTimer(exit, DENO_SIGNAL_TIMEOUT_MS);
    else exit();
  };
  if (!(outcome instanceof Failure)) return raiseSignal(true);
  // Standard error may be full, so the write is left to the thread pool.
  fs.write(2, renderFailure(maskFailure(outcome)), () => raiseSignal(true));
  startTimer(() => raiseSignal(false), REPORT_TIMEOUT_MS);
}
