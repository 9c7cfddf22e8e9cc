/** The part of koffi's addon that is used, declared here because koffi is an optional dependency. */
export interface Koffi {
  load(library: null): { func(name: string, result: string, parameters: string[]): ForeignFunction };
  errno(): number;
  address(memory: Uint8Array): bigint;
  node: { poll(descriptor: number, events: { readable: true }, ready: () => void): Poll };
}

export interface Poll {
  close(): void;
}

type ForeignFunction = (
  ...args: (number | string | null | ArrayBufferView | readonly (string | null)[])[]
) => number;

const POINTER = 'void *';

/** The parameters of each function. All return an `int`, or a `long` that fits in one. */
const PROTOTYPES = {
  pipe2: [POINTER, 'int'],
  fcntl: ['int', 'int', 'long'],
  read: ['int', POINTER, 'size_t'],
  write: ['int', POINTER, 'size_t'],
  send: ['int', POINTER, 'size_t', 'int'],
  close: ['int'],
  dup3: ['int', 'int', 'int'],
  epoll_create1: ['int'],
  epoll_ctl: ['int', 'int', 'int', POINTER],
  epoll_wait: ['int', POINTER, 'int', 'int'],
  waitpid: ['int', POINTER, 'int'],
  syscall: ['long', 'long', 'long'],
  sigaction: ['int', POINTER, POINTER],
  posix_spawn: [POINTER, 'str', POINTER, POINTER, 'const char **', POINTER],
  posix_spawnattr_init: [POINTER],
  posix_spawnattr_setflags: [POINTER, 'short'],
  posix_spawnattr_setsigdefault: [POINTER, POINTER],
  posix_spawnattr_setsigmask: [POINTER, POINTER],
  posix_spawn_file_actions_init: [POINTER],
  posix_spawn_file_actions_destroy: [POINTER],
  posix_spawn_file_actions_adddup2: [POINTER, 'int', 'int'],
  posix_spawn_file_actions_addclose: [POINTER, 'int'],
  posix_spawn_file_actions_addchdir_np: [POINTER, 'str'],
};

export type Bindings = Record<keyof typeof PROTOTYPES, ForeignFunction> & { readonly koffi: Koffi };

// Linux's values, which glibc and musl share on these architectures.
const SUPPORTED_ARCHITECTURES = ['x64', 'arm64', 'riscv64', 'loong64', 'ppc64'];
export const O_CLOEXEC = 0o2000000;
export const F_GETFL = 3;
export const F_SETFL = 4;
export const WNOHANG = 1;
export const MSG_DONTWAIT = 0x40;
export const EMFILE = 24;
export const EAGAIN = 11;
export const POSIX_SPAWN_SETSIGDEF = 0x04;
export const POSIX_SPAWN_SETSIGMASK = 0x08;
export const POSIX_SPAWN_SETSID = 0x80;
const SYS_PIDFD_OPEN = 434;

/** Throws unless the system meets the back end's requirements: Linux 5.3, and glibc 2.29 or musl 1.1.24. */
export function bindLibc(koffi: Koffi): Bindings {
  if (!SUPPORTED_ARCHITECTURES.includes(process.arch))
    throw new Error(`it does not support the ${process.arch} architecture`);
  const libc: Bindings = { ...bindFunctions(koffi, PROTOTYPES), koffi };
  libc.close(checkResult(libc, openPidfd(libc, process.pid)));
  return libc;
}

/** Looks up each entry of `prototypes` among the process's own symbols, and so in the C library that Node uses. */
export function bindFunctions<Name extends string>(
  koffi: Koffi,
  prototypes: Record<Name, string[]>,
): Record<Name, ForeignFunction> {
  const library = koffi.load(null);
  return Object.fromEntries(
    Object.entries<string[]>(prototypes).map(([name, parameters]) => [
      name,
      library.func(name, 'int', parameters),
    ]),
  ) as Record<Name, ForeignFunction>;
}

/** Returns a pidfd, which becomes readable when the process `pid` exits, or -1 on error. */
export function openPidfd(libc: Bindings, pid: number): number {
  return libc.syscall(SYS_PIDFD_OPEN, pid, 0);
}

/** Returns zeroed memory large enough for any opaque C struct used here; the largest is 336 bytes. */
export function allocateStruct(): Uint8Array {
  return new Uint8Array(512);
}

/** Returns `result`, or throws the error for the current `errno` if `result` is negative. */
export function checkResult({ koffi }: Bindings, result: number): number {
  if (result < 0) throw createSystemError(koffi.errno());
  return result;
}

/** The byte count that a non-blocking write has just returned as `result`, or 0 if it would have blocked. */
export function getWrittenCount(libc: Bindings, result: number): number {
  return result < 0 && libc.koffi.errno() === EAGAIN ? 0 : checkResult(libc, result);
}

export function createSystemError(errno: number): Error {
  const code = process.getBuiltinModule('node:util').getSystemErrorName(-errno);
  return Object.assign(new Error(code), { code, errno: -errno });
}
