/**
 * Compressing an addon takes as long as the rest of a build, so `dist/` caches the result for the host's
 * addon.
 */
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { getKoffiAddonPath } from '../../runtime/os/libc/addon.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';

/** Reads the addon that the file `resolveFrom` would load on this machine, if it is installed. */
export function readHostAddon(resolveFrom: string): Uint8Array | undefined {
  return trySystemCall(() => readFileSync(getKoffiAddonPath(resolveFrom)));
}

/** The name of the file in `dist/` that contains `compressAddon(addon)`, if there is one. */
export function getCompressedAddonName(addon: Uint8Array): string {
  return `koffi-${addon.length}-${crc32(addon).toString(16)}.base64`;
}

/**
 * Returns `addon` deflated, in base64. Uses fflate, since zlib's output varies with the Node version and the
 * CPU.
 */
export async function compressAddon(addon: Uint8Array): Promise<string> {
  const { deflateSync } = await import('fflate');
  return Buffer.from(deflateSync(addon)).toString('base64');
}
