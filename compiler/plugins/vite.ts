import { isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { describeDiagnostic, type CompileOptions, type SourceMap } from '../driver/index.ts';
import { compileImport, renderDiagnostics, type PluginOptions } from './module.ts';

export type { PluginOptions };

// These are the parts of Vite's types that the plugin uses, so that ralc need not depend on Vite.

export interface Log {
  message: string;
  id: string;
  pluginCode: string;
  /** Columns are 0-based. */
  loc: { file: string; line: number; column: number };
  frame: string;
}

export interface PluginContext {
  addWatchFile(path: string): void;
  warn(log: Log): void;
  error(log: Log): never;
}

export interface VitePlugin {
  name: string;
  load(this: PluginContext, id: string): { code: string; map: SourceMap } | undefined;
}

/** Creates a plugin for Vite and Vitest that compiles imported `.ral` files. */
export function ral(options: PluginOptions = {}): VitePlugin {
  return createRollupPlugin(options);
}

/** Uses only the hooks that Vite has in common with Rollup. */
export function createRollupPlugin(options: PluginOptions & CompileOptions): VitePlugin {
  return {
    name: 'ralc',
    load(id) {
      const [path = '', query] = id.split('?');
      const parameters = new URLSearchParams(query);
      if (!path.endsWith('.ral') || path.startsWith('\0') || parameters.has('raw') || parameters.has('url')) {
        return undefined;
      }
      const { output, diagnostics, dependencies } = compileImport(path, options);
      for (const dependency of dependencies) if (dependency !== path) this.addWatchFile(dependency);
      for (const diagnostic of diagnostics) if (!isError(diagnostic)) this.warn(createLog([diagnostic]));
      return output
        ? { code: output.code, map: output.map }
        : this.error(createLog(diagnostics.filter(isError)));
    },
  };
}

export default ral;

/**
 * Vite reports a single error, so the log has the location of the first diagnostic and a frame with all of
 * them.
 */
function createLog(diagnostics: readonly Diagnostic[]): Log {
  const { code, message, file, line, column } = describeDiagnostic(diagnostics[0]!);
  return {
    message: `${code}: ${message}`,
    id: file,
    pluginCode: code,
    loc: { file, line, column: column - 1 },
    frame: renderDiagnostics({ diagnostics }),
  };
}
