/** `node --import ralc/register` and `bun --preload ralc/register` let a program import `.ral` files. */
import module from 'node:module';
import type * as hooks from './hooks.ts';

/** The part of Bun's plugin API that is used here. */
interface BunBuilder {
  onLoad(
    options: { filter: RegExp },
    load: (args: { path: string }) => { contents: string; loader: 'js' },
  ): void;
}

declare const Bun: { plugin(plugin: { name: string; setup(builder: BunBuilder): void }): void } | undefined;

interface CompilableModule extends NodeJS.Module {
  _compile(source: string, path: string, format: 'module'): void;
}

// Uses `require`, since a top-level `await` would prevent `node --require` from loading this file.
const requireModule = module.createRequire(import.meta.url);
const loadHooks = (): typeof hooks => requireModule('./hooks.js') as typeof hooks;

if (typeof Bun !== 'undefined') {
  Bun.plugin({
    name: 'ralc',
    setup(builder) {
      builder.onLoad({ filter: /\.ral$/ }, ({ path }) => ({
        contents: loadHooks().compileModule(path),
        loader: 'js',
      }));
    },
  });
} else if ('registerHooks' in module && typeof module.registerHooks === 'function') {
  // Node 22.15 added `registerHooks`, which needs no loader thread, and later versions deprecate `register`.
  module.registerHooks(loadHooks());
} else {
  module.register('./hooks.js', import.meta.url);
  // `register` does not apply to `require`.
  requireModule.extensions['.ral'] = (target, path) =>
    (target as CompilableModule)._compile(loadHooks().compileModule(path), path, 'module');
}
