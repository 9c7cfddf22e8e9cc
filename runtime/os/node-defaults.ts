import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { isNode } from './host-runtime.ts';

/**
 * Removes Node's own handlers. On SIGUSR1 it opens a debugging port, and on SIGINT and SIGTERM it
 * resets the terminal. When a signal's last listener is removed, the signal has its default action.
 */
export function restoreDefaultSignalActions(): void {
  const listener = (): void => undefined;
  for (const signal of ['SIGUSR1', 'SIGINT', 'SIGTERM']) process.on(signal, listener).off(signal, listener);
}

/**
 * Replaces the standard descriptors that are terminals or files, just before exit. Node would restore the
 * terminal settings that it saw at start, and so undo a pager's. koffi would wait for `fsync` of a file,
 * and deadlocks on a closed descriptor.
 */
export function detachStandardFiles(): void {
  // Deno cannot reopen a standard descriptor.
  if (!isNode()) return;
  for (const descriptor of [0, 1, 2]) {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isCharacterDevice() && !stats.isFile()) continue;
    fs.closeSync(descriptor);
    // The lowest free number is the one just closed.
    trySystemCall(() => fs.openSync('/dev/null', 'r+'));
  }
}
