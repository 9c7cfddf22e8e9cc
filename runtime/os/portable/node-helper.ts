import { isNode } from '../host-runtime.ts';

/** Whether `process.execPath` runs a script given with `-e`. A single executable would run its own program. */
export function canStartNode(): boolean {
  return isNode() && !process.getBuiltinModule('node:sea').isSea();
}

/** Omits NODE_OPTIONS, whose preloaded modules must not run in a helper process. */
export function getNodeEnvironment(): NodeJS.ProcessEnv {
  const { LD_LIBRARY_PATH, DYLD_LIBRARY_PATH } = process.env;
  return { LD_LIBRARY_PATH, DYLD_LIBRARY_PATH, ELECTRON_RUN_AS_NODE: '1' };
}
