export { retry, retryWithOutput, runChain } from './attempts.ts';
export * from './control.ts';
