import { isNode } from '../os/host-runtime.ts';
import { readProcessEnvironment } from '../os/process-environment.ts';
import { readSoftLimit } from '../os/procfs.ts';
import { findInvalidArgument, hasEscapes } from '../os/raw-strings.ts';
import { restartProcess } from './restart.ts';

/** The maximum recursion depth that is guaranteed to fit in Node's default stack. */
export const DEFAULT_STACK_MAX_DEPTH = 2048;

const STACK_FLAG = '--stack-size=';
const DEFAULT_STACK_KILOBYTES = 984;
const MAX_STACK_KILOBYTES = 1_048_576;
/** Leaves a margin: native code runs beyond V8's limit, and the environment is stored on the same stack. */
const USABLE_FRACTION = 0.85;

/**
 * Calls `start` with a JavaScript stack that is as large as the process's stack limit allows. V8 reads the flag
 * only at startup, so `v8.setFlagsFromString` has no effect and Node has to be restarted.
 */
export function withLargeStack(start: () => void): void {
  const kilobytes = Math.floor(getStackLimitKilobytes() * USABLE_FRACTION);
  const isSet = process.execArgv.some((flag) => flag.startsWith(STACK_FLAG));
  if (isSet || !isNode() || kilobytes <= DEFAULT_STACK_KILOBYTES || !isRestartLossless()) start();
  else restartProcess(STACK_FLAG + kilobytes);
}

function getStackLimitKilobytes(): number {
  return Math.min(readSoftLimit('stack size') / 1024, MAX_STACK_KILOBYTES);
}

/** Node can pass only valid UTF-8 arguments and variables to a child, and a child of process 1 reaps no orphans. */
function isRestartLossless(): boolean {
  return (
    (process.pid !== 1 || 'execve' in process) &&
    !process.argv.some(findInvalidArgument) &&
    !Object.entries(readProcessEnvironment()).flat().some(hasEscapes)
  );
}
