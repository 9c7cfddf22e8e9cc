export * from './lists.ts';
export * from './nub.ts';
export * from './option.ts';
export * from './searching.ts';
export { median, sortList } from './sorting.ts';
