import { processState } from '../../base/process-state.ts';
import { fs } from '../descriptors.ts';
import { isNode } from '../host-runtime.ts';
import { createLibcBackend } from './backend.ts';
import { bindLibc, type Bindings, type Koffi } from './bindings.ts';
import type { LibcLoader } from '../backend.ts';
import { getDescriptorPath } from '../procfs.ts';
import { openUnlinkedFile, tryTemporaryDirectories } from '../temporary-file.ts';

declare module '../../base/process-state.ts' {
  interface ProcessState {
    /** An addon cannot be unloaded, so it is bound once. */
    libcBindings?: Bindings;
  }
}

const RTLD_LAZY = 0x1;
const RTLD_NODELETE = 0x1000;

/** koffi names an addon's directory for its ABI, which otherwise equals `process.arch`. */
const ABI_BY_ARCHITECTURE: Record<string, string> = { riscv64: 'riscv64d', ppc64: 'ppc64le' };

/** Whether Node runs on musl, not glibc. Linux only. */
export function isMuslProcess(): boolean {
  return fs.readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-');
}

export function getAddonPackageName(architecture: string): string {
  return `@koromix/koffi-linux-${architecture}`;
}

/** The path of koffi's addon. `resolveFrom` is the path or URL of a file that could import its package. */
export function resolveAddon(resolveFrom: string, architecture: string, isMusl: boolean): string {
  const { createRequire } = process.getBuiltinModule('node:module');
  const entry = createRequire(resolveFrom).resolve(getAddonPackageName(architecture));
  const abi = ABI_BY_ARCHITECTURE[architecture] ?? architecture;
  return entry.replace(/[^/]*$/, `${isMusl ? 'musl' : 'linux'}_${abi}/koffi.node`);
}

/**
 * The path of koffi's addon for this machine. Loading it directly takes a third of the time that the
 * package takes. `resolveFrom` is the path or URL of a file that could import `koffi`.
 */
export function getKoffiAddonPath(resolveFrom: string): string {
  const koffi = process.getBuiltinModule('node:module').createRequire(resolveFrom).resolve('koffi');
  return resolveAddon(koffi, process.arch, isMuslProcess());
}

/** Returns a loader of the libc back end that uses the installed koffi package. */
export function createInstalledLibc(resolveFrom: string): LibcLoader {
  return createLibc(() => loadAddon(getKoffiAddonPath(resolveFrom)));
}

/** Returns a loader of the libc back end that uses an addon embedded in the program. */
export function createEmbeddedLibc(readAddon: () => Uint8Array): LibcLoader {
  return createLibc(() => loadAddonFromMemory(readAddon()));
}

/** Returns a loader of the libc back end that uses the addon at `path`, which may be on a `noexec` mount. */
export function createFileLibc(path: string): LibcLoader {
  return createLibc(() => {
    try {
      return loadAddon(path);
    } catch {
      return loadAddonFromMemory(fs.readFileSync(path));
    }
  });
}

/**
 * The temporary file is unlinked while empty and loaded by descriptor, so no other user can replace it and
 * nothing is left behind. A directory that is read-only, full or `noexec` is skipped.
 */
function loadAddonFromMemory(addon: Uint8Array): Koffi {
  return tryTemporaryDirectories((directory) => {
    const descriptor = openUnlinkedFile(directory);
    try {
      fs.writeFileSync(descriptor, addon);
      return loadAddon(getDescriptorPath(descriptor));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

function loadAddon(path: string): Koffi {
  const module = { exports: {} };
  // A terminated worker thread unloads its addons before libuv calls the close callback of koffi's poll handle.
  process.dlopen(module, path, RTLD_LAZY | RTLD_NODELETE);
  return module.exports as Koffi;
}

function createLibc(load: () => Koffi): LibcLoader {
  return () => {
    if (process.platform !== 'linux') throw new Error('it needs Linux');
    // Bun aborts in koffi's `node.poll`, and Deno's `fs` rejects the descriptors that libc opens.
    if (!isNode()) throw new Error('it needs Node');
    return createLibcBackend((processState.libcBindings ??= bindLibc(load())));
  };
}
