import type { PluginOptions } from './module.ts';
import { createRollupPlugin, type VitePlugin } from './vite.ts';

export type { PluginOptions };

/** Creates a Rollup plugin that compiles imported `.ral` files, with the TypeScript files that they use. */
export function ral(options: PluginOptions = {}): VitePlugin {
  return createRollupPlugin({ ...options, importTypeScript: false });
}

export default ral;
