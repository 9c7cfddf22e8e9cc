/** Substitutes for pipes on systems without /proc, where opening `/dev/fd/N` duplicates a descriptor. */
import type { Socket } from 'node:net';
import { fs, reopenDescriptor } from '../descriptors.ts';
import { preventStderrInitialization, type PipeSocket } from '../pipe-socket.ts';
import { getNodeEnvironment } from './node-helper.ts';
import type { PipeEnds } from '../backend.ts';

/** Descriptor 3 is the IPC channel. */
const FIRST_SOCKET_DESCRIPTOR = 4;

/** Sends its end of each socket pair to the parent, in order. */
const NODE_SCRIPT = `
for (let index = 0; index < process.argv[1]; index++)
  process.send(index, new net.Socket({ fd: ${FIRST_SOCKET_DESCRIPTOR} + index }));
process.on('message', () => {});`;

/**
 * Returns at least one socket pair. Only `spawn` creates them: a socket from `connect` has SO_NOSIGPIPE on macOS,
 * with which `yes | head` would fail.
 */
export function createSocketPairs(count: number): Promise<PipeEnds[]> {
  return new Promise((resolve, reject) => {
    const pairs: PipeEnds[] = [];
    let failure: unknown = new Error(`no socket pair could be obtained from ${process.execPath}`);
    const helper = process
      .getBuiltinModule('node:child_process')
      .spawn(process.execPath, ['-e', NODE_SCRIPT, String(count)], {
        cwd: '/',
        env: getNodeEnvironment(),
        stdio: ['ignore', 'ignore', 'ignore', 'ipc', ...Array<'pipe'>(count).fill('pipe')],
        detached: true,
      });
    helper.on('error', reject);
    helper.on('exit', () => (pairs.length > 0 ? resolve(pairs) : reject(failure)));
    helper.on('message', (index: number, socket: Socket) => {
      try {
        const peer = helper.stdio[FIRST_SOCKET_DESCRIPTOR + index] as Socket;
        pairs.push({ read: detachDescriptor(peer), write: detachDescriptor(socket) });
        if (pairs.length < count) return;
      } catch (error) {
        failure = error;
      }
      helper.kill('SIGKILL');
    });
  });
}

/** Closes `socket`, and returns a blocking duplicate of its descriptor. */
function detachDescriptor(socket: PipeSocket): number {
  try {
    socket._handle!.setBlocking(true);
    return reopenDescriptor(socket._handle!.fd, fs.constants.O_RDWR);
  } finally {
    preventStderrInitialization(socket).destroy();
  }
}

/**
 * The last resort, because macOS's kqueue never reports a FIFO's end of input, to this process or to a child.
 * Unless `isShared`, the read end is non-blocking, so that its reader occupies no thread.
 */
export async function createUnlinkedFifo(isShared = false): Promise<PipeEnds> {
  const { promisify } = process.getBuiltinModule('node:util');
  const directory = fs.mkdtempSync(`${process.getBuiltinModule('node:os').tmpdir()}/ralc-`);
  const path = `${directory}/pipe`;
  try {
    await promisify(process.getBuiltinModule('node:child_process').execFile)('/usr/bin/mkfifo', [path]);
    // Opening only one end would block until the other is opened.
    const readWriteDescriptor = fs.openSync(path, 'r+');
    try {
      const readFlags = fs.constants.O_RDONLY | (isShared ? 0 : fs.constants.O_NONBLOCK);
      return { read: fs.openSync(path, readFlags), write: fs.openSync(path, 'w') };
    } finally {
      fs.closeSync(readWriteDescriptor);
    }
  } finally {
    fs.rmSync(directory, { recursive: true });
  }
}
