/** The entry point of `ralc/runtime`: the exports that emitted code calls, and those that start a program. */
export { Failure } from './base/failure.ts';
export * from './index.ts';
export * from './entry/libc.ts';
export * from './entry/script-path.ts';
export * from './entry/stack.ts';
