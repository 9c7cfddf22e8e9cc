export { dedent, indent, lines } from './layout.ts';
export * from './padding.ts';
export * from './shell-words.ts';
export * from './strings.ts';
export * from './substrings.ts';
export * from './trim.ts';
export * from './words.ts';
