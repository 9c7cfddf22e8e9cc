/** Joins an ES module to the JavaScript and TypeScript that it imports. */
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { extname, relative, resolve } from 'node:path';
import type { BuildOptions, OnResolveArgs, Plugin, PluginBuild } from 'esbuild';
import { listConfigurationFiles } from './configuration-files.ts';
import { InputError } from './input-error.ts';
import { NODE_RESOLUTION } from './packages.ts';
import { isPlainJavaScript } from './paths.ts';
import { appendInlineSourceMap, type JavaScript } from './source-maps.ts';
import {
  formatEsbuildError,
  getEsbuildError,
  loadEsbuild,
  readOutputFiles,
  NODE_TARGET,
} from './toolchain.ts';

/** A module that the output loads at run time. */
export interface ExternalModule {
  readonly specifier: string;
  /** Load it by `require`, so that exports which Node cannot detect can be imported by name. */
  readonly isRequired?: boolean;
}

export interface ImportRequest extends OnResolveArgs {
  /** The real path to which `path` resolves. */
  readonly file: string;
  /** Whether `require` resolves `path` too. */
  canRequire(): Promise<boolean>;
}

export interface JavaScriptBundleOptions {
  /** The real path of the directory from which the module's imports resolve. */
  readonly directory: string;
  /** The code of an expression for the output's own path at run time. */
  readonly outputPathCode: string;
  /** The output's directory at run time stands for this one, in `import.meta` and `__dirname`. */
  readonly baseDirectory: string;
  /** The output is CommonJS, where `require` is already defined. */
  readonly hasRequire: boolean;
  /** The output evaluates its imports synchronously. */
  readonly rejectsTopLevelAwait?: boolean;
  /** Selects the JavaScript files to leave out. Without it, the output has no import but those of ralc. */
  readonly findExternal?: ((request: ImportRequest) => Promise<ExternalModule | undefined>) | undefined;
  /** Called with the path of each file that is bundled, and of each that may configure one. */
  readonly recordInput: (path: string) => void;
}

const COMMON_OPTIONS = {
  ...NODE_RESOLUTION,
  bundle: true,
  write: false,
  format: 'esm',
  target: NODE_TARGET,
  legalComments: 'inline',
  logLevel: 'silent',
} as const satisfies BuildOptions;

/** Source maps treat the modules of this namespace as internal. */
const REQUIRED_NAMESPACE = 'ralc';
const LOCATION_REFERENCE = /\bimport\.meta\b|\b__(dir|file)name\b/;

/** Returns the bundled `entry`, and the specifiers that it still imports, apart from those of ralc. */
export async function bundleJavaScript(
  entry: JavaScript,
  options: JavaScriptBundleOptions,
): Promise<{ output: JavaScript; externalSpecifiers: string[] }> {
  const externalSpecifiers = new Set<string>();
  try {
    const { outputFiles } = await loadEsbuild().build({
      ...createBuildOptions(entry, options.directory),
      supported: { 'top-level-await': !options.rejectsTopLevelAwait },
      banner: { js: createBanner(options) },
      plugins: [createExternalsPlugin(options, externalSpecifiers), createLocationPlugin(options)],
    });
    return { output: readOutputFiles(outputFiles), externalSpecifiers: [...externalSpecifiers] };
  } catch (thrown) {
    throw createBundlingError(thrown);
  }
}

/** Compiles into `entry` the TypeScript files that it imports, and leaves packages and JavaScript as imports. */
export function inlineTypeScript(
  entry: JavaScript,
  options: Pick<JavaScriptBundleOptions, 'directory' | 'recordInput'> & { readonly external: string[] },
): JavaScript {
  const { directory, external, recordInput } = options;
  try {
    const { outputFiles, metafile } = loadEsbuild().buildSync({
      ...createBuildOptions(entry, directory),
      packages: 'external',
      // A pattern that starts with `/` applies to resolved paths, which esbuild rewrites relative to the output.
      external: [...external, '/*.js', '/*.mjs', '/*.cjs'],
      metafile: true,
    });
    for (const path of Object.keys(metafile.inputs))
      for (const input of listInputs(resolve(directory, path))) recordInput(input);
    return readOutputFiles(outputFiles);
  } catch (thrown) {
    throw createBundlingError(thrown);
  }
}

function createBuildOptions(entry: JavaScript, directory: string): BuildOptions & { write: false } {
  return {
    ...COMMON_OPTIONS,
    stdin: { contents: appendInlineSourceMap(entry), resolveDir: directory },
    absWorkingDir: directory,
    outfile: 'bundled.js',
    sourcemap: entry.map ? 'external' : false,
  };
}

function createBundlingError(thrown: unknown): InputError {
  const error = getEsbuildError(thrown);
  const text = error.text
    .replace(/^Top-level await is not available.*/, 'a top-level `await` needs --format esm')
    .replace(
      /^No loader is configured for "\.node" files: (.*)/,
      '$1 is a native addon, which only `ralc run` and a module built without --standalone can load',
    );
  return new InputError(`cannot compile the imported JavaScript: ${formatEsbuildError({ ...error, text })}`);
}

/** Tree shaking removes whichever of these definitions is unused. */
function createBanner({ outputPathCode, hasRequire }: JavaScriptBundleOptions): string {
  const createImportMeta = `function $createImportMeta(location) {
  const { dirname, join } = process.getBuiltinModule("node:path");
  const filename = join(dirname(${outputPathCode}), location);
  return { filename, dirname: dirname(filename), url: process.getBuiltinModule("node:url").pathToFileURL(filename).href };
}`;
  const require = `const require = /* @__PURE__ */ (() => process.getBuiltinModule("node:module").createRequire(${outputPathCode}))();`;
  return hasRequire ? createImportMeta : `${createImportMeta}\n${require}`;
}

function createExternalsPlugin({ findExternal }: JavaScriptBundleOptions, specifiers: Set<string>): Plugin {
  const setup = (build: PluginBuild): void => {
    build.onResolve({ filter: /./ }, async (args) => {
      const { path, importer, namespace, resolveDir, kind, pluginData } = args;
      const isOwnImport = importer === '<stdin>' && /^ralc(:|\/(runtime|loader)$)/.test(path);
      if (isOwnImport || namespace === REQUIRED_NAMESPACE) return { path, external: true };
      if (isBuiltin(path)) return { path, namespace: REQUIRED_NAMESPACE };
      if (!findExternal || pluginData === 'nested') return undefined;

      const resolveAs = (kind: OnResolveArgs['kind']): Promise<string> =>
        build.resolve(path, { importer, resolveDir, kind, pluginData: 'nested' }).then(({ path }) => path);
      const file = await resolveAs(kind);
      const canRequire = async (): Promise<boolean> => (await resolveAs('require-call')) !== '';
      const external = isPlainJavaScript(file) && (await findExternal({ ...args, file, canRequire }));
      if (!external) return undefined;
      specifiers.add(external.specifier);
      return external.isRequired
        ? { path: external.specifier, namespace: REQUIRED_NAMESPACE }
        : { path: external.specifier, external: true };
    });
    // An executable is valid as CommonJS and as an ES module, so it cannot have an `import` statement.
    build.onLoad({ filter: /./, namespace: REQUIRED_NAMESPACE }, ({ path }) => ({
      contents: `module.exports = ${isBuiltin(path) ? 'process.getBuiltinModule' : 'require'}(${JSON.stringify(path)});`,
    }));
  };
  return { name: 'externals', setup };
}

function listInputs(path: string): string[] {
  return [path, ...listConfigurationFiles(path)];
}

/** Gives each bundled file its own `import.meta`, `__dirname` and `__filename`. */
function createLocationPlugin({ directory, baseDirectory, recordInput }: JavaScriptBundleOptions): Plugin {
  const setup = (build: PluginBuild): void => {
    build.onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
      for (const input of listInputs(path)) recordInput(input);
      const loader = /^\.[cm]?([jt]sx?)$/.exec(extname(path))?.[1] as 'js' | undefined;
      const text = loader && readFileSync(path, 'utf8');
      if (!text || !LOCATION_REFERENCE.test(text)) return undefined;
      const location = JSON.stringify(relative(baseDirectory, path));
      const { code } = await build.esbuild.transform(text, {
        loader,
        sourcefile: relative(directory, path),
        banner: `const $importMeta = $createImportMeta(${location});`,
        define: {
          'import.meta': '$importMeta',
          __dirname: '$importMeta.dirname',
          __filename: '$importMeta.filename',
        },
        legalComments: 'inline',
        logLevel: 'silent',
      });
      return { contents: code, loader: 'js' };
    });
  };
  return { name: 'locations', setup };
}
