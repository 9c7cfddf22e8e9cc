import { dirname, resolve } from 'node:path';
import { createWebpackPlugin } from 'unplugin';
import { compileImport, createImportError, renderDiagnostics, type PluginOptions } from './module.ts';

export type { PluginOptions };

/** Declared here so that ralc's types need not depend on webpack. */
export interface WebpackPlugin {
  apply(compiler: object): void;
}

/** Creates a webpack plugin that adds a loader for imported `.ral` files. */
export function ral(options: PluginOptions = {}): WebpackPlugin {
  return createWebpackPlugin(() => ({
    name: 'ralc',
    load: {
      filter: { id: /\.ral$/ },
      handler(path) {
        // webpack loads TypeScript only with a loader that the project may not have.
        const result = compileImport(path, { ...options, importTypeScript: false });
        for (const dependency of result.dependencies) this.addWatchFile(dependency);
        if (!result.output) throw createImportError(renderDiagnostics(result));
        if (result.diagnostics.length > 0) this.warn(renderDiagnostics(result));
        const { code, map } = result.output;
        const sources = map.sources.map((source) => resolve(dirname(path), source));
        return { code, map: { ...map, sources } };
      },
    },
  }))();
}

export default ral;
