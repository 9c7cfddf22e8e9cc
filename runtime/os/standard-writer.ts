/** Non-blocking writes to standard output and error, whose file status flags other processes share. */
import { fs, isTerminal } from './descriptors.ts';
import { createTogglingAccess, openNonBlocking } from './non-blocking.ts';
import { createAccessWriter, PollingWriter } from './polling-writer.ts';
import type { ProcessBackend, Writer } from './backend.ts';
import { trySystemCall } from './errors.ts';

/** Returns undefined if `descriptor` never blocks, as a file does, or can only be written by blocking. */
export function openStandardWriter(
  descriptor: number,
  getBackend: () => ProcessBackend | undefined,
): Writer | undefined {
  const stats = fs.fstatSync(descriptor);
  const isStream = stats.isFIFO() || stats.isSocket();
  // A write to a terminal may be partial at any size; see `getMaxWriteSize`.
  if (!isStream && (process.versions.deno || !isTerminal(descriptor))) return undefined;
  const sendNow = stats.isSocket() && getBackend()?.sendNonBlocking;
  if (sendNow) return new PollingWriter(sendNow.bind(undefined, descriptor));
  // Reopening requires owning the pipe or terminal.
  const access =
    trySystemCall(() => openNonBlocking(descriptor, fs.constants.O_WRONLY)) ??
    (isStream ? createTogglingAccess(descriptor, undefined) : undefined);
  return access && createAccessWriter(access);
}
