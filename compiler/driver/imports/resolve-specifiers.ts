/** Resolves specifiers with esbuild, which implements `exports`, `imports` and symbolic links as Node does. */
import { resolve } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { NODE_RESOLUTION } from '../../link/packages.ts';
import { getEsbuildError, loadEsbuild } from '../../link/toolchain.ts';

/** The real path of each specifier, or the cause of the first failure, if esbuild knows one. */
export type Resolution = { readonly paths: string[] } | { readonly cause: string | undefined };

/** With these loaders, esbuild resolves a file without parsing it. */
const EMPTY_LOADERS = Object.fromEntries(
  'ral js mjs cjs ts mts cts tsx json node'.split(' ').map((name) => [`.${name}`, 'empty' as const]),
);

/** In node_modules, esbuild tries no extension unless one of them has a JavaScript loader, as `.jsx` does. */
const IMPLICIT_EXTENSIONS = ['.js', '.json', '.ts', '.tsx', '.jsx'];

/** Resolves `specifiers` as `import` statements in the real path `directory`. */
export function resolveImports(directory: string, specifiers: readonly string[]): Resolution {
  const contents = specifiers.map((specifier) => `import(${JSON.stringify(specifier)});`).join('');
  return resolveEntryImports(directory, { ...NODE_RESOLUTION, stdin: { contents } });
}

/** Resolves `specifier` by the `ral` export condition. Only in a style sheet does no other condition apply. */
export function resolveRalExport(directory: string, specifier: string): Resolution {
  const escaped = specifier.replace(/[^\w@/.-]/gu, (text) => `\\${text.codePointAt(0)!.toString(16)} `);
  return resolveEntryImports(directory, {
    platform: 'neutral',
    conditions: ['ral'],
    mainFields: ['main'],
    stdin: { contents: `@import "${escaped}";`, loader: 'css' },
  });
}

function resolveEntryImports(directory: string, options: BuildOptions): Resolution {
  try {
    const { metafile } = loadEsbuild().buildSync({
      ...options,
      stdin: { ...options.stdin!, resolveDir: directory },
      absWorkingDir: directory,
      bundle: true,
      write: false,
      metafile: true,
      loader: EMPTY_LOADERS,
      resolveExtensions: IMPLICIT_EXTENSIONS,
      tsconfigRaw: {},
      logLevel: 'silent',
    });
    const { imports } = metafile.inputs['<stdin>']!;
    return { paths: imports.map(({ path, external }) => (external ? path : resolve(directory, path))) };
  } catch (thrown) {
    const { text, notes } = getEsbuildError(thrown);
    // The last note of a resolution error is advice about esbuild's options.
    const cause = text.startsWith('Could not resolve') ? notes.slice(0, -1)[0]?.text : text;
    return { cause: cause?.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/:$/, '') };
  }
}
