import type * as runtime from '../../runtime/package.ts';

/** The process's single instance of the runtime, from whichever bundle loaded it. */
export type Runtime = typeof runtime;

/** Evaluates the JavaScript module at `path`, and resolves to its namespace. */
export type ModuleImporter = (path: string) => Promise<object>;

/** The name by which the code of a unit calls its `ModuleImporter`. */
export const MODULE_IMPORTER = '$importModule';

/** Evaluates `code`, the output of `printFunction`, and returns the unit's entry function. */
export function evaluateUnit<Entry>(code: string, runtime: Runtime, importModule?: ModuleImporter): Entry {
  return new Function('runtime', MODULE_IMPORTER, code)(runtime, importModule);
}
