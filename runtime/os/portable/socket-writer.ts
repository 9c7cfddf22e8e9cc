import type { Socket } from 'node:net';
import { fs } from '../descriptors.ts';
import { createPipeSocket } from '../pipe-socket.ts';
import { writeNonBlocking } from '../polling-writer.ts';
import type { Writer } from '../backend.ts';

export class SocketWriter implements Writer {
  /** Created when a write first finds the pipe full. It owns `descriptor`, and writes the remaining bytes. */
  private socket: Socket | undefined = undefined;

  constructor(private readonly descriptor: number) {}

  write(bytes: Uint8Array): Promise<void> | undefined {
    const { descriptor: fd } = this;
    const remaining = bytes.subarray(writeNonBlocking(fd, bytes));
    if (remaining.length === 0) return undefined;
    // The write callback also receives the error.
    const socket = (this.socket ??= createPipeSocket({ fd, readable: false, writable: true }).on(
      'error',
      () => undefined,
    ));
    return new Promise((resolve, reject) =>
      socket.write(remaining, (error) => (error ? reject(error) : resolve())),
    );
  }

  close(): void {
    if (this.socket) this.socket.destroy();
    else fs.closeSync(this.descriptor);
  }
}
