/** Decides which of the JavaScript that a program imports is part of the file that is built from it. */
import { dirname } from 'node:path';
import { isBareSpecifier } from '../../runtime/features/modules/specifiers.ts';
import { bundleJavaScript, type ExternalModule, type ImportRequest } from './javascript-bundle.ts';
import type { PrintedProgram } from './modules.ts';
import {
  getImportDirectory,
  completeSpecifier,
  createRelativeSpecifier,
  findPackageRoot,
  getRealPath,
} from './packages.ts';
import type { ProgramFileOptions } from './program-files.ts';
import { ENTRY } from './specifiers.ts';

export interface EmbeddingOptions extends Pick<ProgramFileOptions, 'form' | 'format' | 'scriptPath'> {
  /** Set for a module that imports its dependencies: the path of that module. */
  readonly importingModule?: string | undefined;
  readonly recordInput: (path: string) => void;
}

const OUTPUT_PATH_CODE = {
  executable: 'process.getBuiltinModule("node:fs").realpathSync(process.argv[1])',
  sea: 'process.execPath',
  library: 'import.meta.filename',
};

/** Returns `program` with the JavaScript that it imports bundled into its entry module. */
export async function embedJavaScript(
  program: PrintedProgram,
  { form, format, scriptPath, importingModule, recordInput }: EmbeddingOptions,
): Promise<PrintedProgram> {
  if (program.javaScriptModules.length === 0) return program;
  const directory = getImportDirectory(scriptPath);
  const baseDirectory = importingModule === undefined ? directory : getRealPath(dirname(importingModule));

  /** A module imports the project's own files, and the packages that the project can import itself. */
  const findExternal = async (request: ImportRequest): Promise<ExternalModule | undefined> => {
    const { path, file, resolveDir, canRequire } = request;
    const root = isBareSpecifier(path) ? findPackageRoot(resolveDir, path) : undefined;
    if (!root || !file.startsWith(`${root}/`)) {
      const isProjectFile = !createRelativeSpecifier(directory, file).includes('/node_modules/');
      return isProjectFile ? { specifier: createRelativeSpecifier(baseDirectory, file) } : undefined;
    }
    const isLoadable =
      root === findPackageRoot(directory, path) && (format !== 'cjs' || (await canRequire()));
    return isLoadable ? { specifier: completeSpecifier(path, root, file) } : undefined;
  };

  const { output, externalSpecifiers } = await bundleJavaScript(program.modules.get(ENTRY)!, {
    directory,
    baseDirectory,
    outputPathCode: OUTPUT_PATH_CODE[form],
    hasRequire: format === 'cjs',
    rejectsTopLevelAwait: form === 'library' && format === 'cjs',
    findExternal: importingModule === undefined ? undefined : findExternal,
    recordInput,
  });
  return { ...program, modules: new Map(program.modules).set(ENTRY, output), externalSpecifiers };
}
