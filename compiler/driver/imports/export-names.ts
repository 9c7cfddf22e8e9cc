/** Lists the exports of a JavaScript or TypeScript module without evaluating it. */
import { existsSync, realpathSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import type { Program } from 'acorn';
import { isDeclaredEsModule } from '../../link/packages.ts';
import { isPlainJavaScript } from '../../link/paths.ts';
import { loadAcorn, loadEsbuild } from '../../link/toolchain.ts';
import { resolveImports } from './resolve-specifiers.ts';
import { findStaticExports } from './static-exports.ts';

/** Returns the content of the file at `path`, and records it as an input of the compilation. */
export type InputReader = (path: string) => Buffer | undefined;

/** Parsing a larger file would take a noticeable time, so its exports are checked when it is loaded. */
const MAX_PARSED_BYTES = 2 * 1024 * 1024;

/**
 * Returns undefined if the exports of the module at `path` depend on its evaluation. Throws esbuild's failure for
 * a syntax error.
 */
export function listExportNames(path: string, readInput: InputReader): string[] | undefined {
  const names = new Set<string>();
  const files = new Set([path]);
  for (const file of files) {
    const bytes = readInput(file);
    const program = bytes && bytes.length <= MAX_PARSED_BYTES && parseModule(file, bytes.toString());
    const found = program && findStaticExports(program, isDeclaredEsModule(file));
    const targets = found && resolveReexports(dirname(file), found.reexports);
    if (!found || !targets) return undefined;
    for (const name of found.names) if (file === path || name !== 'default') names.add(name);
    for (const target of targets) files.add(target);
  }
  names.delete('__esModule');
  return [...names].sort();
}

/** Returns undefined for syntax that only esbuild accepts, such as decorators. */
function parseModule(path: string, text: string): Program | undefined {
  const program = isPlainJavaScript(path) ? tryParse(text) : undefined;
  if (program) return program;
  const loader = isPlainJavaScript(path) ? 'js' : extname(path).replace(/^\.[cm]?/, '');
  if (!['js', 'jsx', 'ts', 'tsx'].includes(loader)) return undefined;
  const options = { loader: loader as 'js', sourcefile: relative('.', path), logLevel: 'silent' } as const;
  return tryParse(loadEsbuild().transformSync(text, options).code);
}

function tryParse(text: string): Program | undefined {
  for (const sourceType of ['module', 'commonjs'] as const) {
    try {
      return loadAcorn().parse(text, { ecmaVersion: 'latest', sourceType });
    } catch {
      continue;
    }
  }
  return undefined;
}

function resolveReexports(directory: string, specifiers: readonly string[]): string[] | undefined {
  // Starting esbuild for each file of a large package would take seconds.
  const isExact = (specifier: string): boolean =>
    specifier.startsWith('.') && isPlainJavaScript(specifier) && existsSync(join(directory, specifier));
  if (specifiers.every(isExact))
    return specifiers.map((specifier) => realpathSync.native(join(directory, specifier)));
  const resolution = resolveImports(directory, specifiers);
  return 'paths' in resolution ? resolution.paths : undefined;
}
