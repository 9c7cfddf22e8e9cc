/** Loads the JavaScript and TypeScript modules of a script for `ralc run`. */
import { isAbsolute } from 'node:path';
import type { ModuleImporter } from '../driver/evaluate.ts';

/** `compiledTypeScript` is the output of `compileTypeScript` for `typeScriptPaths`. */
export function createModuleImporter(
  typeScriptPaths: readonly string[],
  compiledTypeScript = '',
): ModuleImporter {
  return async (path) => {
    // The build rewrites a literal `import()` to `require`, which cannot load a module with a top-level `await`.
    const importUrl = new Function('url', 'return import(url)') as ModuleImporter;
    if (!typeScriptPaths.includes(path))
      return importUrl(
        isAbsolute(path) ? process.getBuiltinModule('node:url').pathToFileURL(path).href : path,
      );
    // The `sourceURL` replaces the whole data URL in stack traces.
    const encoded = Buffer.from(`${compiledTypeScript}//# sourceURL=ralc:typescript`).toString('base64');
    const loaders = await importUrl(`data:text/javascript;base64,${encoded}`);
    return (loaders as { default: Record<string, () => Promise<object>> }).default[path]!();
  };
}
