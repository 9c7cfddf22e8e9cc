/** Finds the files that determine how esbuild compiles a TypeScript file, so that caches can depend on them. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import loadJsoncParser from '../../runtime/builtins/formats/load-jsonc-parser.ts';
import { isBareSpecifier } from '../../runtime/features/modules/specifiers.ts';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { getRealPath, listSearchPaths } from './packages.ts';
import { isPlainJavaScript } from './paths.ts';

/** Returns the paths that may configure the file at the absolute `path`. Most of them do not exist. */
export function listConfigurationFiles(path: string): string[] {
  if (isPlainJavaScript(path)) return [];
  const tsconfigPaths = new Set(listSearchPaths(dirname(path), 'tsconfig.json'));
  // The iteration includes the added paths, and visits each once.
  for (const tsconfigPath of tsconfigPaths)
    for (const specifier of readExtendedSpecifiers(tsconfigPath))
      for (const basePath of listBasePaths(getRealPath(tsconfigPath), specifier)) tsconfigPaths.add(basePath);
  return [...tsconfigPaths, ...listSearchPaths(dirname(path), 'package.json')];
}

/** Returns the `extends` of the file at `tsconfigPath`. esbuild reports a file that is malformed. */
function readExtendedSpecifiers(tsconfigPath: string): string[] {
  const text = existsSync(tsconfigPath) && trySystemCall(() => readFileSync(tsconfigPath, 'utf8'));
  if (!text || !text.includes('extends')) return [];
  const tsconfig = loadJsoncParser().parse(text) as { readonly extends?: unknown } | undefined;
  return [tsconfig?.extends].flat().filter((specifier) => typeof specifier === 'string');
}

/** Returns each path to which `specifier`, in the `extends` of `tsconfigPath`, may resolve. */
function listBasePaths(tsconfigPath: string, specifier: string): string[] {
  const directory = dirname(tsconfigPath);
  const stems = isBareSpecifier(specifier)
    ? listSearchPaths(directory, `node_modules/${specifier}`)
    : [resolve(directory, specifier)];
  // This applies a package's `exports`.
  const exportedPath = trySystemCall(() => createRequire(tsconfigPath).resolve(specifier));
  return [
    ...stems.flatMap((stem) => [stem, `${stem}.json`, `${stem}/tsconfig.json`]),
    ...(exportedPath ? [exportedPath] : []),
  ];
}
