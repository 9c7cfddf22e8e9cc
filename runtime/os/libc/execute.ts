import type { SpawnOptions } from '../backend.ts';
import { createEnvironmentEncoder } from '../environment-encoder.ts';
import { allocateStruct, bindFunctions, checkResult, createSystemError, type Bindings } from './bindings.ts';
import { encodeStringArray, makeBlocking } from './spawn.ts';

const F_SETFD = 2;
const F_DUPFD_CLOEXEC = 1030;
const SIG_SETMASK = 2;
/** SIGPIPE and SIGXFSZ. `execve` resets the signals that have handlers, but not those that are ignored. */
const SIGNALS_IGNORED_BY_NODE = [13, 25];

/**
 * Replaces this process with the program of `options`, in the state in which a spawn would start it. After an
 * error, the standard descriptors and signal actions are as before.
 */
export function executeProgram(libc: Bindings, options: SpawnOptions): never {
  const { file, argv, directory, stdio, inheritedDescriptors } = options;
  const { execve, chdir, sigprocmask } = bindFunctions(libc.koffi, {
    execve: ['str', 'const char **', 'void *'],
    chdir: ['str'],
    sigprocmask: ['int', 'void *', 'void *'],
  });
  const environment = createEnvironmentEncoder((entries) => encodeStringArray(libc, entries))(options);
  if (directory !== undefined) checkResult(libc, chdir(directory));
  // Copies, because a source may also be a target, as in `2>&1 >> file`.
  const duplicate = (descriptor: number): number =>
    checkResult(libc, libc.fcntl(descriptor, F_DUPFD_CLOEXEC, 3));
  const [sources, originals] = [stdio.map(duplicate), [0, 1, 2].map(duplicate)];
  const moveToStandardDescriptors = (descriptors: readonly number[]): void =>
    descriptors.forEach((descriptor, target) => {
      libc.dup3(descriptor, target, 0);
      libc.close(descriptor);
    });

  for (const descriptor of sources) makeBlocking(libc, descriptor);
  moveToStandardDescriptors(sources);
  for (const descriptor of inheritedDescriptors) libc.fcntl(descriptor, F_SETFD, 0);
  const previousActions = SIGNALS_IGNORED_BY_NODE.map((signal) => {
    const action = allocateStruct();
    libc.sigaction(signal, allocateStruct(), action);
    return { signal, action };
  });
  sigprocmask(SIG_SETMASK, allocateStruct(), null);
  execve(file, [...argv, null], environment);

  const error = createSystemError(libc.koffi.errno());
  for (const { signal, action } of previousActions) libc.sigaction(signal, action, null);
  moveToStandardDescriptors(originals);
  throw error;
}
