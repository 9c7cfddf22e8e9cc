import type { JavaScriptImport } from '../check/annotations/javascript.ts';
import { getModuleSpecifier } from './javascript-imports.ts';

/** A JavaScript module, as a manifest lists it. */
export interface ModuleRecord {
  /** `npm:NAME`, `node:NAME`, or a path relative to the script. */
  readonly name: string;
  /** The version of a package. */
  readonly version?: string;
}

export function listModuleRecords(imports: readonly JavaScriptImport[], directory: string): ModuleRecord[] {
  const records = imports.map(({ module }): ModuleRecord => {
    if (!module.package) return { name: getModuleSpecifier(module, directory) };
    const { version } = module.package;
    return { name: module.specifier, ...(version !== undefined && { version }) };
  });
  const unique = new Map(records.map((record) => [JSON.stringify(record), record]));
  return [...unique.keys()].sort().map((key) => unique.get(key)!);
}
