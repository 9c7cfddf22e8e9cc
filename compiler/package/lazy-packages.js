/**
 * The packages that the runtime loads on first use. Each has a loader, a file `load-NAME.ts` whose default export
 * calls `require`. It is bundled with its packages as `dist/NAME.cjs`, which only the programs that use it read.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** @import { Plugin } from 'esbuild' */

const LOADER_PATTERN = /\/load-([\w-]+)\.ts$/;

/**
 * Maps the name of each loader to its path, relative to `root`.
 * @param {string} root
 */
export function findLoaders(root) {
  const paths = readdirSync(join(root, 'runtime'), { recursive: true, encoding: 'utf8' }).sort();
  return new Map(
    paths.flatMap((path) => {
      const name = LOADER_PATTERN.exec(path)?.[1];
      return name ? [[name, join('runtime', path)]] : [];
    }),
  );
}

/**
 * Returns the expression of a function that reads `dist/NAME.cjs` once, and returns the loader's result.
 * @param {string} name
 */
export function createLoaderStub(name) {
  return `/* @__PURE__ */ ((loaded) => () => (loaded ??= require('./${name}.cjs').default()))()`;
}

/**
 * Replaces each loader with a stub. With `isLinkable` the stub is imported from `dist/require-NAME.cjs`: an ES
 * module can load a file lazily, in a form that bundlers can analyze, only through a CommonJS module.
 * @type {(options: { isLinkable: boolean }) => Plugin}
 */
export const createLoaderPlugin = ({ isLinkable }) => ({
  name: 'lazy-packages',
  setup({ onResolve, onLoad }) {
    /** @type {(path: string) => string} */
    const getName = (path) => LOADER_PATTERN.exec(path)?.[1] ?? '';
    if (isLinkable) {
      onResolve({ filter: LOADER_PATTERN }, ({ path }) => ({
        path: `./require-${getName(path)}.cjs`,
        external: true,
      }));
    } else {
      onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: LOADER_PATTERN }, ({ path }) => ({
        contents: `export default ${createLoaderStub(getName(path))};`,
      }));
    }
  },
});
