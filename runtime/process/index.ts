export { runExternal, runUtility } from './external.ts';
export { runPipeline } from './pipeline.ts';
export * from './redirects/constructors.ts';
export { runWithRedirects, type Redirect } from './redirects/redirect.ts';
export { enableDeferredHandlerRemoval, enableSignalHandling } from './signals.ts';
export { traceCommand } from './trace.ts';
