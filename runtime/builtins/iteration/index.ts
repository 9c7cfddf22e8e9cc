export { cross, each, filter, flatMap, fold, forEach, groupBy, map, reduce } from './iteration.ts';
export * from './searching.ts';
export * from './sorting.ts';
