import { whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import { Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import { getErrorDescription } from '../os/descriptors.ts';
import { createPortableBackend } from '../os/portable/backend.ts';
import type { LibcLoader, PipeEnds, ProcessBackend } from '../os/backend.ts';
import type { Run } from './run.ts';

/** Returns the process backend of `run`, which is selected and loaded on first use. */
export function getBackend(run: Run, at: Site): ProcessBackend {
  return (run.backend ??= selectBackend(run.options.libc, at));
}

export function selectBackend(libc: LibcLoader | undefined, at: Site): ProcessBackend {
  if (process.platform === 'win32') {
    throw new Failure('external commands are not supported on Windows', at, { hint: 'run this under WSL' });
  }
  const requestedName = process.env.RALC_BACKEND;
  if (requestedName && requestedName !== 'libc' && requestedName !== 'portable') {
    throw new Failure(`RALC_BACKEND must be libc or portable, not '${requestedName}'`, at);
  }
  if (!libc || requestedName === 'portable') return createPortableBackend();
  try {
    return libc();
  } catch (error) {
    if (!requestedName) return createPortableBackend();
    throw new Failure(
      `the libc back end cannot be loaded: ${getErrorDescription(error).split('\n')[0]}`,
      at,
      {
        hint: 'unset RALC_BACKEND to fall back on the portable one',
      },
    );
  }
}

export function openPipe(backend: ProcessBackend, at: Site, isShared = false): MaybePromise<PipeEnds> {
  return whenSettled(
    () => backend.createPipe(isShared),
    (ends) => ends,
    (error) => {
      throw new Failure(`cannot create a pipe: ${getErrorDescription(error)}`, at);
    },
  );
}
