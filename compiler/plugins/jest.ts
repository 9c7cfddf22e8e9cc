/** A Jest transformer for `.ral` files. */
import { createHash } from 'node:crypto';
import type { SourceMap } from '../link/public-types.ts';
import { appendInlineSourceMap } from '../link/source-maps.ts';
import { loadEsbuild } from '../link/toolchain.ts';
import { compileOrThrow, printWarnings, type CompiledModule, type PluginOptions } from './module.ts';

export type { PluginOptions };

// These are the parts of Jest's types that the transformer uses, so that ralc need not depend on Jest.

export interface TransformOptions {
  readonly configString: string;
  readonly instrument: boolean;
  readonly supportsStaticESM: boolean;
}

export interface Transformer {
  getCacheKey(source: string, path: string, options: TransformOptions): string;
  process(source: string, path: string, options: TransformOptions): { code: string; map: SourceMap };
}

export function createTransformer(options: PluginOptions = {}): Transformer {
  /** Jest calls `process` directly after `getCacheKey` if the key is not in its cache. */
  let lastCompiled: { source: string; path: string; result: CompiledModule } | undefined;
  return {
    // The output depends on the compiler, on `RAL_PATH` and on every file that the script loads, so it is the key.
    getCacheKey(source, path, { configString, instrument, supportsStaticESM }) {
      const result = compileOrThrow(path, { ...options, source });
      lastCompiled = { source, path, result };
      const inputs = [result.output, path, configString, instrument, supportsStaticESM];
      return createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
    },
    process(source, path, { supportsStaticESM }) {
      const result =
        lastCompiled?.path === path && lastCompiled.source === source
          ? lastCompiled.result
          : compileOrThrow(path, { ...options, source });
      lastCompiled = undefined;
      printWarnings(result);
      if (supportsStaticESM) return { code: result.output.code, map: result.output.map };
      const { code, map } = loadEsbuild().transformSync(appendInlineSourceMap(result.output), {
        format: 'cjs',
        platform: 'node',
        sourcemap: 'external',
        define: { 'import.meta.filename': '__filename' },
      });
      // Jest's coverage ignores a map that is a string.
      return { code, map: JSON.parse(map) as SourceMap };
    },
  };
}

export default { createTransformer };
