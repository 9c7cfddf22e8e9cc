/** Defines the JavaScript files of `dist/`. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build } from 'esbuild';
import { builtinsWithoutImports, createExternalPlugin, documentPrinter } from './esbuild-plugins.js';
import { bundleEntryPoints, bundleWithPlainExports, COMMON, COMMONJS } from './esbuild.js';
import { createLoaderPlugin, createLoaderStub, findLoaders } from './lazy-packages.js';
import { createLicenseNotices } from './licenses.js';
import { DIST, ROOT } from './paths.js';

/** @import { BuildOptions } from 'esbuild' */
/** @import { BuiltFile } from './esbuild.js' */

const RUNTIME = 'runtime/package.ts';
const LOADER = 'compiler/driver/bundled-loader.ts';

const PLUGINS = {
  esbuild: 'compiler/plugins/esbuild.ts',
  vite: 'compiler/plugins/vite.ts',
  rollup: 'compiler/plugins/rollup.ts',
  webpack: 'compiler/plugins/webpack.ts',
  jest: 'compiler/plugins/jest.ts',
};

/** The package's build-time entry points. They are ES modules that share chunks. */
const TOOL_ENTRIES = {
  index: 'compiler/driver/index.ts',
  register: 'compiler/plugins/register.ts',
  ...PLUGINS,
};

export const TYPED_ENTRIES = [...Object.values(TOOL_ENTRIES), LOADER, 'runtime/package-types.ts'];

/** See `compiler/cli/bundles.ts`. */
const CLI_BUNDLES = {
  'cli-compiler': 'compiler/cli/compiler.ts',
  'cli-checker': 'compiler/cli/check.ts',
  'cli-formatter': 'compiler/cli/format.ts',
  'cli-arguments': 'compiler/cli/arguments.ts',
  'cli-tools': 'compiler/cli/tools.ts',
  'cli-lsp': 'compiler/lsp/index.ts',
};

const LAZY_PACKAGES = [createLoaderPlugin({ isLinkable: false })];

/** @param {string} path */
const createExternalRuntimePlugin = (path) => createExternalPlugin(/runtime\/package\.ts$/, path);

/**
 * Bundles the loader at `path` with its packages, so that tree shaking removes them with their licence notices.
 * @type {(name: string, path: string) => Promise<BuiltFile[]>}
 */
async function bundleLazyPackage(name, path) {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    ...COMMONJS,
    entryPoints: { [name]: path },
    // The minified build omits the code for Node's streams.
    alias: { papaparse: 'papaparse/papaparse.min.js' },
    mainFields: ['module', 'main'],
    legalComments: 'none',
    metafile: true,
    plugins: [builtinsWithoutImports],
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const notices = createLicenseNotices(ROOT, inputs);
  return [
    ...outputFiles.map(({ path, text }) => ({ path, text: `${notices}\n${text}` })),
    { path: join(DIST, `require-${name}.cjs`), text: `module.exports = ${createLoaderStub(name)};\n` },
  ];
}

/** Bundles the runtime for bundlers, for Node's `import` and for `require`. */
async function bundleRuntime() {
  /** @type {BuildOptions} */
  const linkable = { format: 'esm', plugins: [createLoaderPlugin({ isLinkable: true })] };
  /**
   * A single file, since Node takes over a millisecond per imported file, and longer for a CommonJS one.
   * @type {BuildOptions}
   */
  const oneFile = {
    format: 'esm',
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
    plugins: LAZY_PACKAGES,
    banner: {
      js: `const require = (path) => process.getBuiltinModule('node:module').createRequire(import.meta.url)(path);`,
    },
  };
  const groups = await Promise.all([
    bundleEntryPoints({ runtime: RUNTIME }, linkable),
    bundleEntryPoints({ 'runtime-for-node': RUNTIME }, oneFile),
    bundleWithPlainExports('runtime', RUNTIME, { ...COMMONJS, plugins: LAZY_PACKAGES }),
    ...[...findLoaders(ROOT)].map(([name, path]) => bundleLazyPackage(name, path)),
  ]);
  return groups.flat();
}

/** @type {(name: string, runtime: string) => Promise<BuiltFile[]>} */
function bundleLoader(name, runtime) {
  const plugins = [createExternalRuntimePlugin(runtime), builtinsWithoutImports];
  return bundleEntryPoints(
    { [name]: LOADER },
    { format: 'esm', banner: { js: createLicenseNotices(ROOT, ['node_modules/astring']) }, plugins },
  );
}

/** Returns every JavaScript file of `dist/`. */
export async function bundleAll() {
  const commandLine = { ...COMMONJS, minify: true, plugins: [...LAZY_PACKAGES, documentPrinter] };
  const groups = await Promise.all([
    bundleEntryPoints(CLI_BUNDLES, commandLine),
    bundleWithPlainExports('cli-runtime', RUNTIME, commandLine),
    bundleRuntime(),
    bundleLoader('loader', './runtime.js'),
    bundleLoader('loader-for-node', './runtime-for-node.js'),
    // Targets Node 12, so that it can run far enough to report an unsupported Node version.
    bundleEntryPoints(
      { preflight: 'compiler/link/bundle/preflight.ts' },
      { format: 'iife', target: 'node12' },
    ),
    bundleEntryPoints(
      { loader: LOADER },
      { ...COMMONJS, plugins: [createExternalRuntimePlugin('./runtime.cjs')] },
    ),
    bundleEntryPoints(
      { ...TOOL_ENTRIES, hooks: 'compiler/plugins/hooks.ts' },
      {
        format: 'esm',
        splitting: true,
        packages: 'external',
        alias: {},
        plugins: [createLoaderPlugin({ isLinkable: true }), documentPrinter],
      },
    ),
  ]);
  const files = groups.flat();
  const hash = createHash('sha256')
    .update(JSON.stringify(files.map(({ text }) => text)))
    .digest('hex');
  const define = { ...COMMONJS.define, RALC_BUILD: JSON.stringify(hash) };
  return [
    ...files,
    ...(await bundleEntryPoints({ cli: 'compiler/cli/index.ts' }, { ...commandLine, define })),
    ...Object.keys(TOOL_ENTRIES).map(createCommonJsWrapper),
  ];
}

/**
 * Creates the CommonJS wrapper of the ES module `name`. The default export is assigned explicitly, for tools
 * that detect exports statically.
 * @param {string} name
 */
function createCommonJsWrapper(name) {
  const lines = [
    `const tool = require('./${name}.js');`,
    "Object.defineProperty(exports, '__esModule', { value: true, writable: true });",
    'Object.assign(exports, tool);',
    ...(name in PLUGINS ? ['exports.default = tool.default;'] : []),
  ];
  return { path: join(DIST, `${name}.cjs`), text: `${lines.join('\n')}\n` };
}
