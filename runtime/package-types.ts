/** The public API of `ralc/runtime`. Only these exports have type declarations. */
export type * from './entry/host/api.ts';
export { RalError, type RalStackFrame } from './entry/host/ral-error.ts';
