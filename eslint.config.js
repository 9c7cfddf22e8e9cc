import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The compiler's directories that do no I/O and have no module-level state. */
const PURE_STAGES = ['syntax', 'format', 'shapes', 'check', 'lower', 'analyze', 'emit', 'bindings'];

/** A directory may import only itself and the directories before it. */
const LAYERS = [
  ...['base', 'values', 'os', 'core', 'io', 'process', 'features', 'builtins', 'entry'].map(
    (name) => `runtime/${name}/`,
  ),
  // The runtime's entry points, such as runtime/index.ts.
  'runtime/',
  ...[...PURE_STAGES, 'link', 'driver', 'cli', 'lsp', 'plugins', 'editors', 'package'].map(
    (name) => `compiler/${name}/`,
  ),
];

/** Returns the top-level directory of `path` and the one below it, if any, as in `LAYERS`. */
function getLayer(path) {
  return /^(?:[^/]+\/){0,2}/.exec(relative(import.meta.dirname, path))[0];
}

function isPureStage(layer) {
  return PURE_STAGES.some((stage) => layer === `compiler/${stage}/`);
}

/** Returns the reason why `importerPath` may not import `specifier`, or undefined if it may. */
function findImportViolation(importerPath, specifier) {
  const importer = getLayer(importerPath);
  const isSource = /^(compiler|runtime)\//.test(importer);
  if (!/^[./]/.test(specifier)) {
    if (isSource && /^ralc(\/|$)/.test(specifier)) return `import the source file, not '${specifier}'`;
    const doesIo = isBuiltin(specifier) ? !/^(node:)?path$/.test(specifier) : specifier === 'esbuild';
    return doesIo && isPureStage(importer)
      ? `${importer} may not import the I/O module '${specifier}'`
      : undefined;
  }
  const importedPath = resolve(dirname(importerPath), specifier);
  const imported = getLayer(importedPath);
  if (imported === importer) return undefined;
  const violation = `${importer || 'the root directory'} may not import ${imported || specifier}`;
  if (imported === 'compiler/package/') return violation;
  if (!isSource) return undefined;
  if (importedPath === join(import.meta.dirname, 'package.json') && importer.startsWith('compiler/'))
    return undefined;
  if (importer === 'compiler/package/' && imported === 'compiler/cli/') return violation;
  if (isPureStage(importer) && ['runtime/os/', 'runtime/io/'].includes(imported))
    return `${violation}, which does I/O`;
  return LAYERS.includes(imported) && LAYERS.indexOf(imported) < LAYERS.indexOf(importer)
    ? undefined
    : violation;
}

/** Enforces `LAYERS` on the resolved path of every kind of import, including types and JSDoc types. */
const importOrderRule = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const checkSpecifier = (specifier, loc) => {
      const message = findImportViolation(context.filename, specifier);
      if (message) context.report({ loc, message });
    };
    const checkSource = (node) => {
      const specifier =
        node?.type === 'TemplateLiteral'
          ? node.quasis.map(({ value }) => value.cooked).join('*')
          : node?.value;
      if (typeof specifier === 'string') checkSpecifier(specifier, node.loc);
    };
    return {
      'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, TSImportType': (
        node,
      ) => checkSource(node.source),
      TSExternalModuleReference: (node) => checkSource(node.expression),
      'CallExpression[callee.name="require"]': (node) => checkSource(node.arguments[0]),
      Program() {
        if (context.filename.endsWith('.ts')) return;
        for (const { value, loc } of context.sourceCode.getAllComments()) {
          for (const [, specifier] of value.matchAll(/(?:\bimport\(|@import\b[^']*)'([^']+)'/g))
            checkSpecifier(specifier, loc);
        }
      },
    };
  },
};

const PURE_STAGE_FILES = `compiler/{${PURE_STAGES}}/**/*.ts`;

export default defineConfig(
  { ignores: ['**/dist', 'fixtures', '**/node_modules'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    plugins: { ralc: { rules: { 'import-order': importOrderRule } } },
    rules: {
      'ralc/import-order': 'error',
      'no-undef': 'off',
      // TypeScript checks indexed access; `!` marks an index that is known to be in bounds.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['compiler/**/*.ts', 'runtime/**/*.ts'],
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // A host's fake timers replace these. runtime/os/timers.ts has substitutes.
    files: ['runtime/**/*.ts'],
    rules: { 'no-restricted-globals': ['error', 'setImmediate', 'setTimeout', 'setInterval'] },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    // These globals do I/O without an import.
    files: [PURE_STAGE_FILES],
    rules: { 'no-restricted-globals': ['error', 'process', 'console', 'fetch'] },
  },
  {
    files: [PURE_STAGE_FILES, 'runtime/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration[kind!="const"]',
          message: 'No module-level variables: use a parameter, `memoize` or a field of `processState`.',
        },
      ],
    },
  },
);
