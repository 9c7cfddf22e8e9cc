import { dirname } from 'node:path';
import { getDistPath } from './installation.ts';
import { appendInlineSourceMap, type JavaScript } from './source-maps.ts';
import { ENTRY, LOADER, RUNTIME } from './specifiers.ts';
import { readOutputFiles, NODE_TARGET, loadEsbuild } from './toolchain.ts';

export type Modules = ReadonlyMap<string, JavaScript>;

export interface LinkerOptions {
  readonly format: 'iife' | 'esm' | 'cjs';
  /** The specifiers to leave as imports. */
  readonly external?: readonly string[];
  readonly minify?: boolean | undefined;
  readonly sourceMap?: boolean | undefined;
  /** The runtime's packages to include. esbuild would parse the others before it removed them. */
  readonly packages?: ReadonlySet<string> | undefined;
}

const PACKAGE_STUB = /\/require-([\w-]+)\.cjs$/;

/** Bundles `modules`, and the parts of the runtime that they use, into one file. */
export async function linkModules(modules: Modules, options: LinkerOptions): Promise<JavaScript> {
  const { format, external = [], minify, sourceMap, packages } = options;
  const installedPaths: Record<string, string> = {
    [RUNTIME]: getDistPath('runtime.js'),
    [LOADER]: getDistPath('loader.js'),
  };

  const { outputFiles = [] } = await loadEsbuild().build({
    entryPoints: [ENTRY],
    // Paths in comments and source maps are relative to this directory, so the output is reproducible.
    absWorkingDir: dirname(installedPaths[RUNTIME]!),
    outfile: 'linked.js',
    tsconfigRaw: {},
    bundle: true,
    write: false,
    platform: 'node',
    target: NODE_TARGET,
    // Otherwise esbuild lowers such a literal to a `new RegExp` call, which tree shaking cannot remove.
    supported: { 'regexp-unicode-property-escapes': true },
    format,
    external: [...external],
    minify,
    define: format === 'cjs' ? { 'import.meta.filename': '__filename' } : {},
    banner: format === 'esm' ? {} : { js: '"use strict";' },
    sourcemap: sourceMap ? 'external' : false,
    // With `'eof'`, esbuild would add the installation path to each licence notice.
    legalComments: 'inline',
    logLevel: 'silent',
    plugins: [
      {
        name: 'ralc',
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /^ralc[:/]/ }, ({ path }) => {
            if (external.includes(path)) return { path, external: true };
            if (path in installedPaths) return { path: installedPaths[path], sideEffects: false };
            return { path: path.slice('ralc:'.length), namespace: 'ralc' };
          });
          onLoad({ filter: PACKAGE_STUB }, ({ path }) =>
            packages?.has(PACKAGE_STUB.exec(path)![1]!) ? null : { contents: 'module.exports = null;' },
          );
          onLoad({ filter: /./, namespace: 'ralc' }, ({ path }) => ({
            contents: appendInlineSourceMap(modules.get(`ralc:${path}`)!),
          }));
        },
      },
    ],
  });
  return readOutputFiles(outputFiles);
}
