import { Script } from 'node:vm';

/** Identifies the Node build, since V8 bytecode is valid only for the build that generated it. */
export const NODE_BUILD = `${process.version}-${process.platform}-${process.arch}`;

/** Compiles `source` into a script that evaluates to its CommonJS module wrapper. */
export function compileCommonJsModule(source: string, filename: string, cachedData?: Buffer): Script {
  return new Script(`(function (module, require, __filename) {${source}\n})`, { filename, cachedData });
}

/** Returns V8 bytecode for all functions in `source`, by compiling them eagerly. */
export function createBytecode(source: string): Buffer {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  // With the real file name, V8 would embed that path and reuse its cached, lazily compiled script.
  const script = compileCommonJsModule(source, 'ralc');
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
