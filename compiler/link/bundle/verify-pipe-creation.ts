import { SYNTHETIC_SITE } from '../../../runtime/base/site.ts';
import { openPipe, selectBackend } from '../../../runtime/core/backend.ts';
import { createFileLibc } from '../../../runtime/os/libc/addon.ts';

/** Creates a pipe with the back end that an artifact's entries would select, and returns the failure's message. */
export async function verifyPipeCreation(addonPath: string | undefined): Promise<string[]> {
  try {
    const backend = selectBackend(
      addonPath === undefined ? undefined : createFileLibc(addonPath),
      SYNTHETIC_SITE,
    );
    try {
      await openPipe(backend, SYNTHETIC_SITE);
    } finally {
      await backend.close?.();
    }
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}
