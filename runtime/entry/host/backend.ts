import type { LibcLoader } from '../../os/backend.ts';
import { isWorkerThread } from '../../os/thread.ts';

/**
 * Makes `libc` unavailable in a worker thread, which then uses the portable backend, unless RALC_BACKEND
 * selects it. koffi aborts the whole process if `worker.terminate()` interrupts its loading.
 */
export function restrictToMainThread(libc: LibcLoader): LibcLoader {
  return () => {
    if (process.env.RALC_BACKEND !== 'libc' && isWorkerThread()) throw new Error('it needs the main thread');
    return libc();
  };
}
