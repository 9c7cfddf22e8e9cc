import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import type { Reader } from '../os/backend.ts';
import { fs, isTerminal, readChunk, reopenDescriptor, tryNonBlocking } from '../os/descriptors.ts';
import { openPollingReader } from '../os/polling-reader.ts';
import { canWatchDescriptor, SocketReader } from '../os/socket-reader.ts';

/** Reads one chunk, and can be cancelled. Returns no promise if `descriptor` never blocks, as a file does. */
export function readWithoutBlocking(
  cx: Context,
  descriptor: number,
  at: Site,
): Promise<Uint8Array | undefined> | undefined {
  const stats = fs.fstatSync(descriptor);
  const isStream = stats.isFIFO() || stats.isSocket();
  if (isStream && canWatchDescriptor(descriptor)) return readStream(cx, descriptor, at);
  // Node's own stream would leave a terminal non-blocking for later children.
  return isStream || isTerminal(descriptor) ? readOnce(cx, openPollingReader(descriptor), at) : undefined;
}

async function readStream(cx: Context, descriptor: number, at: Site): Promise<Uint8Array | undefined> {
  // Standard input may be a socket, which cannot be reopened; but Node never closes descriptor 0.
  const privateDescriptor =
    descriptor === 0 ? 0 : reopenDescriptor(descriptor, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  // A named pipe that is opened after its last writer has closed never becomes ready, so read it first.
  const availableChunk =
    privateDescriptor === 0 || process.platform !== 'linux'
      ? undefined
      : tryNonBlocking(() => readChunk(privateDescriptor));
  if (availableChunk) {
    fs.closeSync(privateDescriptor);
    return availableChunk.length > 0 ? availableChunk : undefined;
  }
  return readOnce(cx, new SocketReader(privateDescriptor).restoreBlockingMode(), at);
}

async function readOnce(cx: Context, reader: Reader, at: Site): Promise<Uint8Array | undefined> {
  try {
    return await cx.task.wait(Promise.resolve(reader.read()), at);
  } finally {
    reader.close();
  }
}
