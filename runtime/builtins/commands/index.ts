export * from './backoff.ts';
export { captureResult } from './capture-result.ts';
export * from './exec.ts';
export { runCommand, runCommandWithRedirects } from './run-command.ts';
export * from './secrets.ts';
export * from './timeouts.ts';
