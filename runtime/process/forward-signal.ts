import { isTerminal } from '../os/descriptors.ts';
import { readProcessEntry } from '../os/process-table.ts';
import type { ProcessFilter } from '../os/process-tree.ts';

/** A terminal sends these to every process in its foreground group. */
const TERMINAL_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGQUIT', 'SIGWINCH', 'SIGTSTP'];

/**
 * Selects the processes to which `signal` is forwarded. Node does not report a signal's sender, so while this
 * process is in the foreground group, a terminal signal is assumed to have reached that group.
 */
export function createForwardingFilter(signal: NodeJS.Signals): ProcessFilter {
  if (!TERMINAL_SIGNALS.includes(signal)) return () => true;
  const self = readProcessEntry(process.pid);
  // Without a process table, a standard stream on a terminal is the only evidence.
  if (!self) return () => ![0, 1, 2].some(isTerminal);
  return (entry) =>
    self.processGroupId !== self.foregroundGroupId ||
    (entry !== undefined && entry.processGroupId !== self.processGroupId);
}
