export type * from './api.ts';
export { RalLibrary } from './library.ts';
export { RalError } from './ral-error.ts';
