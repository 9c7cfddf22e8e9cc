import { createForwardingFilter } from '../process/forward-signal.ts';
import { getErrorDescription, fs } from '../os/descriptors.ts';
import { listInheritedDescriptors } from '../os/inherited-descriptors.ts';
import { detachStandardFiles, restoreDefaultSignalActions } from '../os/node-defaults.ts';
import { readProcessEnvironment } from '../os/process-environment.ts';
import { readProcessEntry } from '../os/process-table.ts';

const FORWARDED_SIGNALS = [
  'SIGHUP',
  'SIGINT',
  'SIGQUIT',
  'SIGTERM',
  'SIGUSR1',
  'SIGUSR2',
  'SIGALRM',
  'SIGWINCH',
  'SIGTSTP',
  'SIGCONT',
] as const;
const NOT_EXECUTABLE_STATUS = 126;

interface NodeProcess {
  /** Since Node 22.15. It keeps only descriptors 0 to 2. */
  readonly execve?: (file: string, args: string[], env: object) => never;
  /** The program's text, if Node took it from `-e` or from standard input. */
  readonly _eval?: string;
}

/** Runs the same Node command line again, with the additional option `flag`. */
export function restartProcess(flag: string): void {
  const { execve, _eval: source } = process as NodeProcess;
  const args = [...process.execArgv, flag, '--', ...process.argv.slice(1)];
  const consumedInput = (process.argv[1] ?? '-') === '-' && !hasEvalOption() ? source : undefined;
  const descriptors = listInheritedDescriptors();
  if (execve && consumedInput === undefined && descriptors.length === 0) {
    execve(process.execPath, [process.execPath, ...args], readProcessEnvironment());
  }
  runAsChild(args, descriptors, consumedInput);
}

function hasEvalOption(): boolean {
  return process.execArgv.some((option) => /^(-p?e|-p|--eval|--print)(=|$)/.test(option));
}

/** Starts Node as a child, forwards signals to it, and terminates with its exit status or signal. */
function runAsChild(args: string[], descriptors: readonly number[], input: string | undefined): void {
  const stdio = Array.from({ length: Math.max(2, ...descriptors) + 1 }, (_, descriptor) => {
    if (descriptor === 0 && input !== undefined) return 'pipe';
    return descriptor <= 2 || descriptors.includes(descriptor) ? descriptor : 'ignore';
  });
  const forwardSignal = (signal: NodeJS.Signals): void => {
    if (createForwardingFilter(signal)(readProcessEntry(child.pid!))) child.kill(signal);
    if (signal !== 'SIGTSTP') return;
    // The default action stops this process too, until SIGCONT.
    process.off(signal, forwardSignal).kill(process.pid, signal);
    process.on(signal, forwardSignal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forwardSignal);
  const child = process
    .getBuiltinModule('node:child_process')
    .spawn(process.execPath, args, { stdio, env: readProcessEnvironment() });
  // The reader of a pipe must get end-of-file when the child closes its copy.
  for (const descriptor of descriptors) fs.closeSync(descriptor);
  // A child that exits before it has read the program reports the cause itself.
  child.stdin?.on('error', () => {}).end(input);
  child.on('error', (error) => {
    fs.writeSync(2, `error: cannot restart Node with a larger stack: ${getErrorDescription(error)}\n`);
    process.exitCode = NOT_EXECUTABLE_STATUS;
  });
  child.on('exit', (status, signal) => {
    for (const name of FORWARDED_SIGNALS) process.off(name, forwardSignal);
    detachStandardFiles();
    process.exitCode = status ?? 128 + process.getBuiltinModule('node:os').constants.signals[signal!];
    if (!signal) return;
    restoreDefaultSignalActions();
    process.kill(process.pid, signal);
  });
}
