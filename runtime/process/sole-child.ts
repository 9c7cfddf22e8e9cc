/** Runs a child for which this process only stands in: the child gets its signals, and decides how it ends. */
import { Exit } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { SpawnRequest } from '../core/permission-checker.ts';
import type { FatalSignal } from '../core/run.ts';
import type { Termination } from '../os/backend.ts';
import { readProcessEntry } from '../os/process-table.ts';
import { runChild } from './child.ts';
import { CAUSE_BY_SIGNAL } from './signal-interceptor.ts';
import { getSignalInterceptor } from './signals.ts';

/**
 * The signals that Node can handle and `SignalInterceptor` does not, except those that report a fault and those
 * that this process itself causes: SIGCHLD, and SIGPIPE and SIGXFSZ when it relays a stream.
 */
const OTHER_SIGNALS: readonly NodeJS.Signals[] = [
  'SIGABRT',
  'SIGALRM',
  'SIGCONT',
  'SIGIO',
  'SIGPROF',
  'SIGPWR',
  'SIGSTKFLT',
  'SIGURG',
  'SIGVTALRM',
  'SIGXCPU',
];
/** With a terminal, these must stop this process too, so that its shell sees a stopped job. */
const JOB_CONTROL_SIGNALS: readonly NodeJS.Signals[] = ['SIGTTIN', 'SIGTTOU'];

/** Ends the process by `run.signal`, without a diagnostic. */
class SignalExit extends Exit {}

/** Like `runChild`, but a signal is forwarded to the child and does not cancel the run, which owns the process. */
export async function runSoleChild(
  cx: Context,
  name: string,
  request: SpawnRequest,
  at: Site,
): Promise<Termination> {
  const interceptor = getSignalInterceptor(cx.run);
  const hasNoTerminal = readProcessEntry(process.pid)?.foregroundGroupId === -1;
  const signals = hasNoTerminal ? [...OTHER_SIGNALS, ...JOB_CONTROL_SIGNALS] : OTHER_SIGNALS;
  interceptor.forwardsAllSignals = true;
  interceptor.forwardsSigtstp = hasNoTerminal;
  for (const signal of signals) process.on(signal, interceptor.forwardSignal);
  try {
    return await runChild(cx, name, request, at);
  } finally {
    for (const signal of signals) process.off(signal, interceptor.forwardSignal);
    interceptor.forwardsAllSignals = interceptor.forwardsSigtstp = false;
  }
}

/** Returns the `Exit` for `status`. If a signal killed the sole child, this process then dies by it too. */
export function createTerminationExit({ run }: Context, status: number, termination?: Termination): Exit {
  const { signals } = process.getBuiltinModule('node:os').constants;
  const signal = (Object.keys(CAUSE_BY_SIGNAL) as FatalSignal[]).find(
    (name) => signals[name] === termination?.signal,
  );
  if (!signal) return new Exit(status);
  run.signal = signal;
  return new SignalExit(status);
}
