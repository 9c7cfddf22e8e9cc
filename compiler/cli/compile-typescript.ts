import { pathToFileURL } from 'node:url';
import type { FileSnapshot } from '../driver/file-snapshots.ts';
import { Sources } from '../driver/sources.ts';
import { bundleJavaScript, type ExternalModule, type ImportRequest } from '../link/javascript-bundle.ts';
import { isBareSpecifier } from '../../runtime/features/modules/specifiers.ts';
import { getImportDirectory, getRealPath, isDeclaredEsModule } from '../link/packages.ts';
import { loadEsbuild } from '../link/toolchain.ts';

/**
 * Compiles the TypeScript files in `paths` into one ES module, so that they share the files that they import. Its
 * default export maps each path to a function that evaluates that file. Node loads all JavaScript itself.
 */
export async function compileTypeScript(
  paths: readonly string[],
  scriptPath: string,
): Promise<{ compiled: string; snapshots: FileSnapshot[] }> {
  const sources = new Sources();
  const findExternal = async (request: ImportRequest): Promise<ExternalModule> => {
    const { path, file, kind, resolveDir } = request;
    if (isBareSpecifier(path)) sources.importResolver.locatePackage(resolveDir, path);
    sources.readInput(file);
    const isRequired = kind === 'require-call' || !isDeclaredEsModule(file);
    return { specifier: isRequired ? file : pathToFileURL(file).href, isRequired };
  };
  const loaders = paths.map((path) => JSON.stringify(path)).map((path) => `${path}: () => import(${path})`);
  const directory = getImportDirectory(scriptPath);
  try {
    const { output } = await bundleJavaScript(
      { code: `export default { ${loaders.join(', ')} };` },
      {
        directory,
        baseDirectory: directory,
        outputPathCode: JSON.stringify(getRealPath(scriptPath)),
        hasRequire: false,
        findExternal,
        recordInput: sources.readInput,
      },
    );
    return { compiled: output.code, snapshots: sources.snapshots };
  } finally {
    // Its process would otherwise remain a child of the script.
    await loadEsbuild().stop();
  }
}
