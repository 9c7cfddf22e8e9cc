import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/processes.ts';

const LAYER_RULES = ['ralc/import-order', 'no-restricted-syntax', 'no-restricted-globals'];

const eslint = new ESLint({ cwd: ROOT, ruleFilter: ({ ruleId }) => LAYER_RULES.includes(ruleId) });

async function lintSource(path: string, source: string) {
  const [{ messages }] = await eslint.lintText(source, { filePath: join(ROOT, path) });
  return messages.map(({ message }) => message);
}

test.each([
  "import { a } from '../driver/a.ts';",
  "import '../driver/a.ts';",
  "import type { A } from '../driver/a.ts';",
  "export { a } from '../driver/a.ts';",
  "export type * from '../driver/a.ts';",
  "await import('../driver/a.ts');",
  'await import(`../driver/${name}.ts`);',
  "type A = typeof import('../driver/a.ts');",
  "import a = require('../driver/a.ts');",
  "require('../driver/a.ts');",
  "import './bundle/../../../compiler/driver/a.ts';",
])('reports the import of a later layer in `%s`', async (source) => {
  expect(await lintSource('compiler/link/a.ts', source)).toEqual([
    'compiler/link/ may not import compiler/driver/',
  ]);
});

test.each(["/** @type {import('../cli/a.ts').A} */", "/** @import { A } from '../cli/a.ts' */"])(
  'reports the JSDoc import in `%s`',
  async (source) => {
    expect(await lintSource('compiler/package/a.js', source)).toEqual([
      'compiler/package/ may not import compiler/cli/',
    ]);
  },
);

test.each([
  ['runtime/core/calls/a.ts', '../../io/a.ts', 'runtime/core/ may not import runtime/io/'],
  ['runtime/entry/a.ts', '../index.ts', 'runtime/entry/ may not import runtime/'],
  ['runtime/index.ts', '../compiler/syntax/a.ts', 'runtime/ may not import compiler/syntax/'],
  ['runtime/entry/a.ts', 'ralc/loader', "import the source file, not 'ralc/loader'"],
  ['compiler/cli/a.ts', '../lsp/index.ts', 'compiler/cli/ may not import compiler/lsp/'],
  ['compiler/cli/a.ts', '../package/a.js', 'compiler/cli/ may not import compiler/package/'],
  ['test/support/a.ts', '../../compiler/package/a.js', 'test/support/ may not import compiler/package/'],
  ['compiler/cli/a.ts', '../../test/support/a.ts', 'compiler/cli/ may not import test/support/'],
  ['compiler/cli/a.ts', '../unlisted/a.ts', 'compiler/cli/ may not import compiler/unlisted/'],
  ['compiler/unlisted/a.ts', '../syntax/a.ts', 'compiler/unlisted/ may not import compiler/syntax/'],
  ['compiler/bindings/a.ts', 'node:fs', "compiler/bindings/ may not import the I/O module 'node:fs'"],
  ['compiler/syntax/a.ts', 'fs', "compiler/syntax/ may not import the I/O module 'fs'"],
  [
    'compiler/check/a.ts',
    '../../runtime/os/a.ts',
    'compiler/check/ may not import runtime/os/, which does I/O',
  ],
])('%s may not import %s', async (path, specifier, expected) => {
  expect(await lintSource(path, `import '${specifier}';`)).toEqual([expected]);
});

test.each([
  ['runtime/io/a.ts', '../core/calls/a.ts'],
  ['runtime/core/calls/a.ts', '../a.ts'],
  ['runtime/index.ts', './entry/a.ts'],
  ['compiler/check/a.ts', '../../runtime/builtins/a.ts'],
  ['compiler/check/a.ts', 'node:path'],
  ['compiler/link/a.ts', 'node:fs'],
  ['compiler/link/a.ts', '../../package.json'],
  ['compiler/package/a.js', './b.js'],
  ['test/support/a.ts', '../../compiler/cli/a.ts'],
])('%s may import %s', async (path, specifier) => {
  expect(await lintSource(path, `import '${specifier}';`)).toEqual([]);
});

test.each([
  ['runtime/os/a.ts', 'let count = 0;', 1],
  ['runtime/index.ts', 'export let count = 0;', 1],
  ['compiler/bindings/a.ts', 'var count = 0;', 1],
  ['compiler/emit/a.ts', "process.getBuiltinModule('node:fs');", 1],
  ['runtime/os/a.ts', 'const limit = 1; function countRows() { let count = 0; }', 0],
  ['compiler/cli/a.ts', 'let count = process.pid;', 0],
])('in %s, `%s` has %d violations of the rules on state and I/O', async (path, source, expected) => {
  expect(await lintSource(path, source)).toHaveLength(expected);
});

test('no source file disables these rules in a comment', () => {
  const directive = new RegExp(
    `(//|/\\*)\\s*eslint(-disable\\S*\\s*(--|\\*/|$)|\\b.*(${LAYER_RULES.join('|')}))`,
    'm',
  );
  const paths = ['compiler', 'runtime']
    .flatMap((tree) => readdirSync(join(ROOT, tree), { recursive: true }).map((path) => `${tree}/${path}`))
    .filter((path) => /\.[jt]s$/.test(path) && !/\/(node_modules|dist)\//.test(path));
  expect(paths).toContain('runtime/index.ts');
  expect(paths.filter((path) => directive.test(readFileSync(join(ROOT, path), 'utf8')))).toEqual([]);
});
