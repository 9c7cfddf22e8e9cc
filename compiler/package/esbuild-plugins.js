import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { createLicenseNotices } from './licenses.js';
import { ROOT } from './paths.js';

/** @import { Plugin } from 'esbuild' */

/**
 * Replaces imports of Node's built-in modules with `process.getBuiltinModule`. An executable must be valid as
 * CommonJS and as an ES module, so it can use neither `import` nor `require`.
 * @type {Plugin}
 */
export const builtinsWithoutImports = {
  name: 'builtins-without-imports',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[a-z]/ }, ({ path }) => (isBuiltin(path) ? { path, namespace: 'builtin' } : null));
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};

/** @type {(filter: RegExp, path: string) => Plugin} */
export const createExternalPlugin = (filter, path) => ({
  name: 'external',
  setup: ({ onResolve }) => onResolve({ filter }, () => ({ path, external: true })),
});

/**
 * Bundles Prettier's document printer with its licence, so that users do not install the rest of Prettier.
 * @type {Plugin}
 */
export const documentPrinter = {
  name: 'document-printer',
  setup({ onResolve, onLoad }) {
    const path = 'node_modules/prettier/doc.mjs';
    onResolve({ filter: /^prettier\/doc$/ }, () => ({ path, namespace: 'prettier' }));
    onLoad({ filter: /./, namespace: 'prettier' }, () => ({
      contents: `${createLicenseNotices(ROOT, [path])}\n${readFileSync(join(ROOT, path), 'utf8')}`,
    }));
  },
};
