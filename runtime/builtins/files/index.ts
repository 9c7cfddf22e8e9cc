export { cd } from '../../core/directory.ts';
export * from './contents.ts';
export * from './glob.ts';
export * from './home.ts';
export * from './metadata.ts';
export * from './path-text.ts';
export * from './paths.ts';
export * from './predicates.ts';
