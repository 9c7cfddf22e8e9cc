import { dirname, join, relative } from 'node:path';
import { getProcessDirectory } from '../../../runtime/core/shell.ts';
import { isBareSpecifier, isPackageSpecifier } from '../../../runtime/features/modules/specifiers.ts';
import { joinPath } from '../../../runtime/os/normalize-path.ts';
import type { JavaScriptModule } from '../../check/core.ts';
import type { ImportProblem, ImportResolver } from '../../check/resolve/imports.ts';
import * as packages from '../../link/packages.ts';
import { formatEsbuildError, getEsbuildError } from '../../link/toolchain.ts';
import type { SourceFile } from '../../syntax/diagnostic.ts';
import { listExportNames, type InputReader } from './export-names.ts';
import { resolveImports, resolveRalExport } from './resolve-specifiers.ts';

/** Matches a line that sets the variable, as `within [env: [RAL_PATH: …]]` does. */
const RAL_PATH_ASSIGNMENT = /^(?![ \t]*#).*\bRAL_PATH['"]?\s*:/m;

/** Finds modules on disk. Every file that affects a result passes through `readInput`, even a missing one. */
export class DiskImportResolver implements ImportResolver {
  /** The checker may resolve a file several times. */
  readonly #results = new Map<string, unknown>();

  constructor(
    private readonly readInput: InputReader,
    private readonly listSourceFiles: () => Iterable<SourceFile>,
  ) {}

  readonly findLibrary: ImportResolver['findLibrary'] = (from, specifier) => {
    const setsRalPath = [from, ...this.listSourceFiles()].some(({ text }) => RAL_PATH_ASSIGNMENT.test(text));
    const found =
      (setsRalPath ? undefined : this.#searchRalPath(specifier)) ??
      this.#memoize(from, specifier, () => this.#findRalPackage(from, specifier));
    if (typeof found === 'string') return relative(packages.getRealPath(dirname(from.path)), found);
    return setsRalPath && found?.kind === 'missing' ? undefined : found;
  };

  readonly findJavaScript = (from: SourceFile, specifier: string): JavaScriptModule | ImportProblem =>
    this.#memoize(from, specifier, () => {
      if (specifier.startsWith('node:')) return findNodeModule(specifier);
      const found = specifier.startsWith('npm:')
        ? this.#findJavaScriptPackage(from, specifier.slice('npm:'.length))
        : this.#findJavaScriptFile(from, specifier);
      if ('message' in found) return found;
      try {
        return { ...found, specifier, exportNames: listExportNames(found.path, this.readInput) };
      } catch (thrown) {
        const cause = formatEsbuildError(getEsbuildError(thrown));
        return { kind: 'invalid', message: `cannot parse '${specifier}': ${cause}` };
      }
    });

  #memoize<Result>(from: SourceFile, specifier: string, compute: () => Result): Result {
    const key = `${from.path}\0${specifier}`;
    if (!this.#results.has(key)) this.#results.set(key, compute());
    return this.#results.get(key) as Result;
  }

  #searchRalPath(specifier: string): string | undefined {
    const directories = (process.env.RAL_PATH ?? '').split(':').filter(Boolean);
    return directories
      .map((directory) => joinPath(joinPath(getProcessDirectory(), directory), specifier))
      .find(this.readInput);
  }

  #findRalPackage(from: SourceFile, specifier: string): string | ImportProblem | undefined {
    if (!isBareSpecifier(specifier)) return undefined;
    const directory = packages.getImportDirectory(from.path);
    const root = this.locatePackage(directory, specifier);
    if (!root && !isPackageSpecifier(specifier)) return undefined;
    const resolution = resolveRalExport(directory, specifier);
    const path = 'paths' in resolution ? resolution.paths[0] : undefined;
    if (path?.endsWith('.ral')) return path;
    if (!isPackageSpecifier(specifier)) return undefined;
    if (!root) {
      const hint = `install it, or write './${specifier}' for a file that exists only at run time`;
      return { ...createMissingPackageProblem(specifier), hint };
    }
    const message = `'${specifier}' is not a ral library: its package exports no .ral file at that path`;
    return 'paths' in resolveImports(directory, [specifier])
      ? { kind: 'invalid', message, hint: `write 'npm:${specifier}' to import its JavaScript` }
      : { kind: 'missing', message, hint: 'a package lists its ral files in `exports`, under "ral"' };
  }

  #findJavaScriptPackage(from: SourceFile, specifier: string): FoundModule | ImportProblem {
    if (!isBareSpecifier(specifier) || /^@?[^@/]+(\/[^@/]+)?@/.test(specifier) || specifier.includes(':')) {
      const hint = 'write `npm:NAME` or `npm:NAME/SUBPATH`; the version is the one that is installed';
      return { kind: 'invalid', message: `'${specifier}' is not the name of a package`, hint };
    }
    if (process.getBuiltinModule('node:module').isBuiltin(specifier)) {
      const message = `'${specifier}' is a module of Node, not a package`;
      return { kind: 'invalid', message, hint: `write 'node:${specifier}'` };
    }
    const directory = packages.getImportDirectory(from.path);
    const root = this.locatePackage(directory, specifier);
    const resolution = resolveImports(directory, [specifier]);
    const path = 'paths' in resolution ? resolution.paths[0] : undefined;
    if (path !== undefined && !path.endsWith('.ral')) {
      const { version } = root ? packages.readPackageJson(join(root, 'package.json')) : {};
      return {
        path,
        package: {
          specifier: packages.completeSpecifier(specifier, root, path),
          root,
          version: typeof version === 'string' ? version : undefined,
        },
      };
    }
    if (!root) return createMissingPackageProblem(specifier);
    if ('paths' in resolveRalExport(directory, specifier)) {
      const message = `'${specifier}' is a ral library, not JavaScript`;
      return { kind: 'invalid', message, hint: `write '${specifier}', without \`npm:\`` };
    }
    const cause = ('cause' in resolution && resolution.cause) || 'its package has no such file';
    return { kind: 'missing', message: `cannot resolve '${specifier}': ${cause}` };
  }

  #findJavaScriptFile(from: SourceFile, specifier: string): FoundModule | ImportProblem {
    const path = joinPath(joinPath(getProcessDirectory(), dirname(from.path)), specifier);
    if (this.readInput(path)) return { path: packages.getRealPath(path) };
    return {
      kind: 'missing',
      message: `cannot read '${specifier}'`,
      hint: isBareSpecifier(specifier)
        ? `a path starts from the directory of this file, and a package is written 'npm:${specifier}'`
        : 'a relative path starts from the directory of this file',
    };
  }

  /** Returns the root of the package of `specifier`, after it reads the package.json files that select it. */
  locatePackage(directory: string, specifier: string): string | undefined {
    for (const name of ['package.json', `node_modules/${packages.getPackageName(specifier)}/package.json`])
      packages.listSearchPaths(directory, name).some(this.readInput);
    return packages.findPackageRoot(directory, specifier);
  }
}

type FoundModule = Pick<JavaScriptModule, 'path' | 'package'>;

function findNodeModule(specifier: string): JavaScriptModule | ImportProblem {
  const exports = process.getBuiltinModule(specifier);
  if (!exports) return { kind: 'missing', message: `Node has no module '${specifier}'` };
  return { specifier, path: specifier, exportNames: ['default', ...Object.keys(exports)].sort() };
}

function createMissingPackageProblem(specifier: string): ImportProblem {
  const name = packages.getPackageName(specifier);
  return {
    kind: 'missing',
    message: `cannot find the package '${name}' in a node_modules directory above this file`,
    hint: 'correct the name, or install the package',
  };
}
