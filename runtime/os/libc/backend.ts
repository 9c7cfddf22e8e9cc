import { fs } from '../descriptors.ts';
import {
  checkResult,
  EMFILE,
  getWrittenCount,
  MSG_DONTWAIT,
  O_CLOEXEC,
  allocateStruct,
  createSystemError,
  type Bindings,
} from './bindings.ts';
import { trackDescriptor } from './descriptors.ts';
import { getFileOperations } from './files.ts';
import { WatchedReader } from './reader.ts';
import { Reaper } from './reaper.ts';
import { createSpawner } from './spawn.ts';
import { Watcher } from './watcher.ts';
import { WatchedWriter } from './writer.ts';
import type { SignalSwitch, ProcessBackend } from '../backend.ts';

/** The back end based on the C library. It waits only by watching descriptors in the event loop. */
export function createLibcBackend(libc: Bindings): ProcessBackend {
  const spawnProcess = createSpawner(libc);
  const watcher = new Watcher(libc);
  const reaper = new Reaper(libc, watcher);
  const ends = new Int32Array(2);
  return {
    createPipe() {
      checkResult(libc, libc.pipe2(ends, O_CLOEXEC));
      const [read, write] = [trackDescriptor(libc, ends[0]!), trackDescriptor(libc, ends[1]!)];
      if (read >= 0 && write >= 0) return { read, write };
      for (const descriptor of [read, write]) if (descriptor >= 0) fs.closeSync(descriptor);
      throw createSystemError(EMFILE);
    },
    spawn(options) {
      const pid = spawnProcess(options);
      return { pid, termination: reaper.waitForExit(pid) };
    },
    createReader: (descriptor) => new WatchedReader(libc, watcher, descriptor),
    createWriter: (descriptor) => new WatchedWriter(libc, watcher, descriptor),
    files: getFileOperations(libc),
    sendNonBlocking: (descriptor, bytes) =>
      getWrittenCount(libc, libc.send(descriptor, bytes, bytes.length, MSG_DONTWAIT)),
    reapOrphans: () => reaper.reapAll(),
    createSignalSwitch: (signals) => createSignalSwitch(libc, signals),
    close: () => watcher.close(),
  };
}

/** Must be called while Node's handlers for `signals` are installed. */
function createSignalSwitch({ sigaction }: Bindings, signals: readonly number[]): SignalSwitch {
  const defaultAction = allocateStruct();
  const handlers = signals.map((signal) => {
    const action = allocateStruct();
    sigaction(signal, null, action);
    return { signal, action };
  });
  return {
    useDefaultActions: () => handlers.forEach(({ signal }) => sigaction(signal, defaultAction, null)),
    restoreHandlers: () => handlers.forEach(({ signal, action }) => sigaction(signal, action, null)),
  };
}
