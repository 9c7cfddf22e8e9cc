/**
 * Terminates the children of running calls when the host exits, is killed by a signal or terminates the worker
 * thread. This needs a watchdog process: a signal listener would change the host's response to the signal, and no
 * JavaScript runs after SIGKILL or `worker.terminate()`.
 */
import { processState } from '../../base/process-state.ts';
import type { Child, ProcessBackend } from '../../os/backend.ts';
import { startWatchdog, type Watchdog } from '../../os/watchdog.ts';
import type { Context } from '../../core/context.ts';
import { DEFAULT_KILL_TIMEOUT_MS } from '../../process/terminate.ts';

declare module '../../base/process-state.ts' {
  interface ProcessState {
    /** The process that terminates the children when the host exits. */
    watchdog?: Watchdog | undefined;
  }
}

const MAX_TIMEOUT_TENTHS = 0x7fff_ffff;

/** Starts the watchdog if it is not running. Returns the callback that registers a new child with it. */
export function prepareChildCleanup(cx: Context, backend: ProcessBackend): (child: Child) => void {
  if (!processState.watchdog) {
    try {
      const { started } = (processState.watchdog = startWatchdog(backend));
      cx.run.atEnd(() => started);
    } catch {
      // Commands still run on a system without /bin/sh.
    }
  }
  return ({ pid, termination }) => {
    const killTimeout = cx.killTimeout ?? DEFAULT_KILL_TIMEOUT_MS;
    const unregister = (): void => sendToWatchdog(`remove ${pid}\n`);
    sendToWatchdog(`add ${pid} ${Math.min(Math.ceil(killTimeout / 100), MAX_TIMEOUT_TENTHS)}\n`);
    termination.then(unregister, unregister);
  };
}

function sendToWatchdog(line: string): void {
  if (!processState.watchdog?.send(line)) processState.watchdog = undefined;
}
