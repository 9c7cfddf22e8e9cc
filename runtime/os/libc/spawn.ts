import { fs } from '../descriptors.ts';
import { createEnvironmentEncoder } from '../environment-encoder.ts';
import {
  F_GETFL,
  F_SETFL,
  POSIX_SPAWN_SETSID,
  POSIX_SPAWN_SETSIGDEF,
  POSIX_SPAWN_SETSIGMASK,
  allocateStruct,
  createSystemError,
  type Bindings,
} from './bindings.ts';
import { encodeWithEscapes, hasEscapes } from '../raw-strings.ts';
import type { SpawnOptions } from '../backend.ts';

/** The returned closure spawns a process and returns its id. */
export function createSpawner(libc: Bindings): (options: SpawnOptions) => number {
  const defaultAttributes = createAttributes(libc, 0);
  const sessionAttributes = createAttributes(libc, POSIX_SPAWN_SETSID);
  const actions = allocateStruct();
  const pid = new Int32Array(1);
  const encodeEnvironment = createEnvironmentEncoder((entries) => encodeStringArray(libc, entries));
  return (options) => {
    const { file, argv, directory, stdio } = options;
    const attributes = options.startsSession ? sessionAttributes : defaultAttributes;
    for (const descriptor of stdio) if (descriptor <= 2) makeBlocking(libc, descriptor);
    libc.posix_spawn_file_actions_init(actions);
    try {
      // `directory` may name a descriptor that `addDescriptors` overwrites.
      if (directory !== undefined) checkErrno(libc.posix_spawn_file_actions_addchdir_np(actions, directory));
      addDescriptors(libc, actions, options);
      checkErrno(
        libc.posix_spawn(pid, file, actions, attributes, [...argv, null], encodeEnvironment(options)),
      );
      return pid[0]!;
    } finally {
      libc.posix_spawn_file_actions_destroy(actions);
    }
  };
}

function checkErrno(errno: number): void {
  if (errno !== 0) throw createSystemError(errno);
}

/** Node ignores SIGPIPE and SIGXFSZ, which its children must not. */
function createAttributes(libc: Bindings, flags: number): Uint8Array {
  const attributes = allocateStruct();
  libc.posix_spawnattr_init(attributes);
  // glibc's `sigfillset` omits two signals, which its `posix_spawn` would then set to be ignored.
  libc.posix_spawnattr_setsigdefault(attributes, allocateStruct().fill(0xff));
  libc.posix_spawnattr_setsigmask(attributes, allocateStruct());
  checkErrno(
    libc.posix_spawnattr_setflags(attributes, flags | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK),
  );
  return attributes;
}

/** Clears O_NONBLOCK, as Node's own spawn does, because few programs handle a non-blocking stream. */
export function makeBlocking(libc: Bindings, descriptor: number): void {
  const { O_NONBLOCK } = fs.constants;
  const flags = libc.fcntl(descriptor, F_GETFL, 0);
  if (flags > 0 && flags & O_NONBLOCK) libc.fcntl(descriptor, F_SETFL, flags & ~O_NONBLOCK);
}

function addDescriptors(
  libc: Bindings,
  actions: Uint8Array,
  { stdio, inheritedDescriptors }: SpawnOptions,
): void {
  const [input, output, error] = stdio;
  const addDup2 = (from: number, to: number): void =>
    checkErrno(libc.posix_spawn_file_actions_adddup2(actions, from, to));
  // Duplicating a descriptor onto itself clears the close-on-exec flag that Node has set.
  for (const descriptor of inheritedDescriptors) addDup2(descriptor, descriptor);
  addDup2(input, 0);
  if (error !== 1 || output === 1) {
    addDup2(output, 1);
    addDup2(error, 2);
    return;
  }
  // As in `2>&1 > file`, descriptor 1 is needed after it has been replaced.
  let temporaryDescriptor = 3;
  while (temporaryDescriptor === output || inheritedDescriptors.includes(temporaryDescriptor))
    temporaryDescriptor++;
  addDup2(1, temporaryDescriptor);
  addDup2(output, 1);
  addDup2(temporaryDescriptor, 2);
  checkErrno(libc.posix_spawn_file_actions_addclose(actions, temporaryDescriptor));
}

const POINTER_SIZE = 8;

/** A null-terminated array of pointers, followed by the strings that they point to. */
export function encodeStringArray({ koffi }: Bindings, strings: readonly string[]): Uint8Array {
  const entries = strings.map((string) => `${string}\0`);
  let offset = (entries.length + 1) * POINTER_SIZE;
  const block = Buffer.alloc(offset + Buffer.byteLength(entries.join('')));
  const base = koffi.address(block);
  const pointers = new BigUint64Array(block.buffer, block.byteOffset, entries.length);
  entries.forEach((entry, index) => {
    pointers[index] = base + BigInt(offset);
    offset += hasEscapes(entry) ? encodeWithEscapes(entry).copy(block, offset) : block.write(entry, offset);
  });
  return block;
}
