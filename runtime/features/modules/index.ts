export * from './bindings.ts';
export { isUnchanged, loadFile, loadLinked } from './load.ts';
export { getScriptPath } from './resolution.ts';
