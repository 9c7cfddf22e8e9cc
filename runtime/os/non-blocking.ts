/** Non-blocking access to a pipe, socket or terminal that must stay blocking for the processes that share it. */
import { fs, isTerminal, reopenDescriptor, tryNonBlocking } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { isNode } from './host-runtime.ts';
import { createPipeSocket, type PipeSocket } from './pipe-socket.ts';

export interface NonBlockingAccess {
  /** Returns the result of the read or write `operation`, or undefined if it would block. */
  attempt<T>(operation: (descriptor: number) => T): T | undefined;
  /** Leaves the original descriptor open. Call it once. */
  close(): void;
}

/** Returns undefined if the runtime can only block on `descriptor`. `mode` is O_RDONLY or O_WRONLY. */
export function openNonBlocking(descriptor: number, mode: number): NonBlockingAccess | undefined {
  const flags = mode | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY;
  const isLinux = process.platform === 'linux';
  if (isLinux && !fs.fstatSync(descriptor).isSocket())
    return createPrivateAccess(reopenDescriptor(descriptor, flags));
  if (!isTerminal(descriptor))
    return createTogglingAccess(descriptor, isLinux ? undefined : () => reopenDescriptor(descriptor, mode));
  const path = findTerminalPath(descriptor);
  return path === undefined ? undefined : createPrivateAccess(fs.openSync(path, flags));
}

function createPrivateAccess(descriptor: number): NonBlockingAccess {
  return {
    attempt: (operation) => tryNonBlocking(() => operation(descriptor)),
    close: () => fs.closeSync(descriptor),
  };
}

/** These are never closed, and a host needs one at each of its calls. */
const standardSockets = /* @__PURE__ */ new Map<number, PipeSocket>();

/**
 * Sets O_NONBLOCK for the duration of each operation, through a libuv handle. A handle closes any descriptor
 * above 2, so such a `descriptor` needs `duplicate`. Node has no handle for a datagram socket.
 */
export function createTogglingAccess(
  descriptor: number,
  duplicate: (() => number) | undefined,
): NonBlockingAccess | undefined {
  const fd = isNode() ? (descriptor > 2 ? duplicate?.() : descriptor) : undefined;
  if (fd === undefined) return undefined;
  const socket =
    standardSockets.get(fd) ?? trySystemCall(() => createPipeSocket({ fd, readable: false, writable: true }));
  const handle = socket?._handle;
  if (!handle) return undefined;
  if (fd <= 2) standardSockets.set(fd, socket);
  handle.setBlocking(true);
  return {
    attempt(operation) {
      handle.setBlocking(false);
      try {
        return tryNonBlocking(() => operation(descriptor));
      } finally {
        handle.setBlocking(true);
      }
    },
    close: () => void (fd > 2 && socket.destroy()),
  };
}

function findTerminalPath(descriptor: number): string | undefined {
  const { rdev } = fs.fstatSync(descriptor);
  return ['/dev/pts', '/dev']
    .flatMap((directory) =>
      (trySystemCall(() => fs.readdirSync(directory)) ?? []).map((name) => `${directory}/${name}`),
    )
    .find((path) => {
      const stats = trySystemCall(() => fs.lstatSync(path));
      return stats?.isCharacterDevice() && stats.rdev === rdev;
    });
}
