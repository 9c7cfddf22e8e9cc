export {
  getAmbientArgs,
  getAmbientCwd,
  getAmbientEnv,
  getAmbientNproc,
  getAmbientStatus,
  getAmbientUser,
} from './ambient.ts';
export * from './calls/index.ts';
export { cd } from './directory.ts';
export { expandTilde } from './path-expansion.ts';
export { runCheckpoint } from './task.ts';
