/** Runs esbuild on ralc's own sources. */
import { join } from 'node:path';
import { build } from 'esbuild';
import { DIST, ROOT } from './paths.js';

/** @import { BuildOptions } from 'esbuild' */
/** @typedef {{ path: string, text: string }} BuiltFile */

/** @satisfies {BuildOptions} */
export const COMMON = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  write: false,
  platform: 'node',
  target: 'node20.19',
  // Otherwise esbuild lowers such a literal to a `new RegExp` call, which tree shaking cannot remove.
  supported: { 'regexp-unicode-property-escapes': true },
  // Keeps the paths in the output's comments relative to the checkout, even if node_modules is a symbolic
  // link.
  preserveSymlinks: true,
  external: ['esbuild', 'postject'],
  // Only the generator is used. The consumer needs a WebAssembly file that would not be bundled.
  alias: { 'source-map': 'source-map/lib/source-map-generator.js' },
  logLevel: 'warning',
};

/** @satisfies {BuildOptions} */
export const COMMONJS = {
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.filename': '__filename' },
  supported: { ...COMMON.supported, 'dynamic-import': false },
};

/** @type {(entryPoints: Record<string, string>, options: BuildOptions) => Promise<BuiltFile[]>} */
export async function bundleEntryPoints(entryPoints, options) {
  const { outputFiles = [] } = await build({ ...COMMON, entryPoints, ...options });
  return outputFiles.map(({ path, text }) => ({ path, text }));
}

/**
 * Bundles the module `path` as `dist/NAME.cjs`, whose exports are one object literal. esbuild would define a
 * getter for each, which slows every call, and takes milliseconds to load for hundreds of exports.
 * @type {(name: string, path: string, options: BuildOptions) => Promise<BuiltFile[]>}
 */
export async function bundleWithPlainExports(name, path, options) {
  const { metafile } = await build({
    ...COMMON,
    ...options,
    entryPoints: [path],
    format: 'esm',
    metafile: true,
  });
  const names = Object.values(metafile.outputs)
    .flatMap((output) => output.exports)
    .join(', ');
  const contents = `'use strict'; import { ${names} } from './${path}'; module.exports = { __esModule: true, ${names} };`;
  const { outputFiles = [] } = await build({ ...COMMON, ...options, stdin: { contents, resolveDir: ROOT } });
  return outputFiles.map(({ text }) => ({ path: join(DIST, `${name}.cjs`), text }));
}

/**
 * Bundles and imports the source module `path`, since Node 20 cannot import TypeScript.
 * @param {string} path
 */
export async function importTypeScript(path) {
  const [file] = await bundleEntryPoints({ module: path }, { format: 'esm' });
  return import(`data:text/javascript,${encodeURIComponent(file?.text ?? '')}`);
}
