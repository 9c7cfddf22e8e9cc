export { enableLinearRegex } from './engine/compile.ts';
export { definePattern } from './engine/patterns.ts';
export * from './escape.ts';
export * from './regexes.ts';
