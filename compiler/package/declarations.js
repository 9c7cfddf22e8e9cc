import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { DIST, ROOT } from './paths.js';

const PACKAGE_TYPES = { esm: 'module', cjs: 'commonjs' };

/**
 * Emits the declaration files reachable from `entries`, once for `import` and once for `require`.
 * @param {readonly string[]} entries
 */
export function emitDeclarations(entries) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const roots = entries.map((entry) => join(ROOT, entry));
  const emitOptions = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const program = ts.createProgram(roots, { ...options, ...emitOptions });

  /** @type {Map<string, string>} */
  const texts = new Map();
  const sources = new Set(roots);
  for (const source of sources) {
    program.emit(program.getSourceFile(source), (path, text) => {
      texts.set(relative(ROOT, path), text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith('.')) sources.add(resolve(dirname(source), fileName));
      }
    });
  }
  return Object.entries(PACKAGE_TYPES).flatMap(([format, type]) =>
    [...new Map(texts).set('package.json', JSON.stringify({ type }))].map(([path, text]) => ({
      path: join(DIST, 'types', format, path),
      text,
    })),
  );
}
