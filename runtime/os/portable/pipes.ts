/** The portable back end's pipe readers and writers. */
import { fs } from '../descriptors.ts';
import { openPollingReader } from '../polling-reader.ts';
import { createPollingWriter } from '../polling-writer.ts';
import { canWatchDescriptor, SocketReader } from '../socket-reader.ts';
import { SocketWriter } from './socket-writer.ts';
import type { Reader, Writer } from '../backend.ts';

export function createPipeReader(descriptor: number): Reader {
  if (canWatchDescriptor(descriptor)) return new SocketReader(descriptor);
  return openPollingReader(descriptor, () => fs.closeSync(descriptor));
}

export function createPipeWriter(descriptor: number): Writer {
  return canWatchDescriptor(descriptor) ? new SocketWriter(descriptor) : createPollingWriter(descriptor);
}
