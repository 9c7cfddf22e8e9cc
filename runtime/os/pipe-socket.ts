import type { ConnectOpts, Socket, SocketConstructorOpts } from 'node:net';
import type { Readable } from 'node:stream';
import { isNode } from './host-runtime.ts';

/** A Node stream on a descriptor, with its internal libuv handle. */
type WithHandle<Stream> = Stream & {
  _handle?: { readonly fd: number; setBlocking(on: boolean): void; close(): void } | null;
};

export type PipeSocket = WithHandle<Socket>;

export function createPipeSocket(options: SocketConstructorOpts & ConnectOpts): PipeSocket {
  return preventStderrInitialization(new (process.getBuiltinModule('node:net').Socket)(options));
}

/**
 * When Node closes a socket's handle it reads `process.stderr`, whose creation makes standard error
 * non-blocking for every process that shares it. This patches `socket` to close its handle before Node does.
 */
export function preventStderrInitialization<Stream extends Readable>(
  socket: WithHandle<Stream>,
): WithHandle<Stream> {
  if (!isNode()) return socket;
  const destroy = socket._destroy;
  socket._destroy = (error, callback) => {
    socket._handle?.close();
    socket._handle = null;
    destroy.call(socket, error, callback);
  };
  return socket;
}

/**
 * Makes `console.log` wait for a full pipe. By default Node queues the rest, which later output overtakes and an
 * exit discards, and leaves the pipe non-blocking for every child that inherits it.
 */
export function makeNodeStreamsBlocking(): void {
  if (!isNode()) return;
  for (const stream of [process.stdout, process.stderr] as PipeSocket[]) stream._handle?.setBlocking(true);
}
