import { createEmbeddedLibc, createInstalledLibc } from '../os/libc/addon.ts';
import type { LibcLoader } from '../os/backend.ts';

export { createFileLibc } from '../os/libc/addon.ts';

/** Larger than any addon, so that zlib allocates one buffer. The unused pages are never touched. */
const INFLATE_CHUNK_SIZE = 4_194_304;

/** Creates the libc backend from the koffi package that was installed with ralc. */
export function createPackageLibc(): LibcLoader {
  // CommonJS that was bundled into an ES module has no file name, so it falls back to the portable backend.
  return () => createInstalledLibc(import.meta.filename)();
}

/**
 * Creates the libc backend from an embedded addon. `container` is a string, or a function with a comment, that
 * contains the deflated addon in base64 between its first and last `|`.
 */
export function createBundledLibc(container: string | (() => void)): LibcLoader {
  return createEmbeddedLibc(() => {
    const text = container.toString();
    const deflated = Buffer.from(text.slice(text.indexOf('|') + 1, text.lastIndexOf('|')), 'base64');
    return process.getBuiltinModule('node:zlib').inflateRawSync(deflated, { chunkSize: INFLATE_CHUNK_SIZE });
  });
}
