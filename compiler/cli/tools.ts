/**
 * The entry point of the CLI bundle for `build`, `bundle`, `explain` and `types`. Each returns its exit
 * status.
 */
export { runBuildCommand, runBundleCommand } from './build.ts';
export { runExplainCommand } from './explain.ts';
export { runTypesCommand } from './types.ts';
