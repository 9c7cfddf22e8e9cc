export * from './observe.ts';
export * from './par.ts';
export * from './spawn.ts';
