import type { Shell } from './context.ts';

/** Creates the initial shell of a run from the fields of `initial`. The directory defaults to the process's. */
export function createShell(initial: Partial<Shell> | undefined): Shell {
  return {
    directory: initial?.directory ?? { path: getProcessDirectory(), handles: [] },
    previousDirectory: initial?.previousDirectory,
    handlers: initial?.handlers,
  };
}

/** Node caches the result until `process.chdir`. It is empty if the directory has been removed. */
export function getProcessDirectory(): string {
  try {
    return process.cwd();
  } catch {
    return '';
  }
}
