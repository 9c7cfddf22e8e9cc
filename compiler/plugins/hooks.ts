/** Node's `load` hook for `.ral` files. It is synchronous, so it suits both `register` and `registerHooks`. */
import { fileURLToPath, pathToFileURL } from 'node:url';
import { appendInlineSourceMap } from '../link/source-maps.ts';
import { compileOrThrow, printWarnings } from './module.ts';

interface LoadedModule {
  format: 'module';
  source: string;
  shortCircuit: true;
}

/** Marks an import that is made only so that `node --watch` watches the file. */
const WATCH_ONLY = '?ralc-dependency';

export function load<Context, Other>(
  url: string,
  context: Context,
  nextLoad: (url: string, context: Context) => Other,
): LoadedModule | Other {
  if (!url.startsWith('file:') || !new URL(url).pathname.endsWith('.ral')) return nextLoad(url, context);
  const source = url.endsWith(WATCH_ONLY) ? '' : compileModule(fileURLToPath(url), true);
  return { format: 'module', source, shortCircuit: true };
}

/** Returns the ES module for `path`. With `importsDependencies`, only `load` can load the module's imports. */
export function compileModule(path: string, importsDependencies = false): string {
  // Import the runtime by absolute URL, since the file may be outside the project that installed ralc.
  const result = compileOrThrow(path, {
    runtimeSpecifier: new URL('runtime-for-node.js', import.meta.url).href,
    loaderSpecifier: new URL('loader-for-node.js', import.meta.url).href,
  });
  printWarnings(result);
  const watched = (importsDependencies ? result.dependencies : [])
    .filter((dependency) => dependency !== path && dependency.endsWith('.ral'))
    .map((dependency) => `import ${JSON.stringify(pathToFileURL(dependency) + WATCH_ONLY)};\n`);
  return appendInlineSourceMap({ code: result.output.code + watched.join(''), map: result.output.map });
}
