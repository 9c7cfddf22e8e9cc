/** The implementations of the builtins, by topic. `registry.ts` lists their declarations. */
export * from './codecs/index.ts';
export * from './colors/index.ts';
export * from './comparison/index.ts';
export * from './control/index.ts';
export * from './files/index.ts';
export * from './iteration/index.ts';
export * from './lists/index.ts';
export * from './maps/index.ts';
export * from './numbers/index.ts';
export * from './regex/index.ts';
export * from './session/index.ts';
export * from './streams/index.ts';
export * from './strings/index.ts';
export * from './workers/index.ts';
