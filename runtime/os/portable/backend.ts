import type { ChildProcess } from 'node:child_process';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { createEnvironmentEncoder } from '../environment-encoder.ts';
import { rejectUnsupportedBinary } from '../executable-format.ts';
import { canPoolPipes, PipePool } from './pipe-pool.ts';
import { createUnlinkedFifo } from './pipe-substitutes.ts';
import { createPipeReader, createPipeWriter } from './pipes.ts';
import type { Child, SpawnOptions, ProcessBackend, Termination } from '../backend.ts';

/** The back end based on `node:child_process`. Children receive real pipes, not socket pairs. */
export function createPortableBackend(): ProcessBackend {
  const pool = new PipePool();
  const getEnvironmentEntries = createEnvironmentEncoder((entries) => entries);
  return {
    createPipe: (isShared) => (canPoolPipes() ? pool.acquirePipe() : createUnlinkedFifo(isShared)),
    spawn: (options) => spawnChild(options, getEnvironmentEntries(options)),
    createReader: createPipeReader,
    createWriter: createPipeWriter,
    close: () => pool.close(),
  };
}

/** The method behind Node's `spawn` function, which would check and copy the environment at every call. */
interface Spawnable extends ChildProcess {
  spawn(options: object): void;
}

function spawnChild(options: SpawnOptions, envPairs: string[]): MaybePromise<Child> {
  const { file, argv, directory, inheritedDescriptors, startsSession } = options;
  rejectUnsupportedBinary(file, directory);
  const stdio: (number | 'ignore')[] = [...options.stdio];
  for (const descriptor of inheritedDescriptors) {
    while (stdio.length < descriptor) stdio.push('ignore');
    stdio.push(descriptor);
  }
  const child = new (process.getBuiltinModule('node:child_process').ChildProcess)() as Spawnable;
  child.spawn({ file, args: argv, cwd: directory, envPairs, stdio, detached: startsSession });
  // Node throws some spawn errors synchronously, and emits the others as events.
  if (child.pid === undefined) return new Promise((_, reject) => child.on('error', reject));
  const termination = new Promise<Termination>((resolve) => {
    child.on('exit', (code, name) => {
      const signal = name ? process.getBuiltinModule('node:os').constants.signals[name] : 0;
      resolve({ code: code ?? 0, signal });
    });
  });
  return { pid: child.pid, termination };
}
