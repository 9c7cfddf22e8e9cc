import { parse } from 'acorn';
import type MagicString from 'magic-string';
import { editJavaScript } from './edit.ts';
import type { Modules } from './linker.ts';

/**
 * Rewrites each import whose specifier is a key of `paths` into a `require` of the corresponding path.
 * esbuild's own conversion accesses imported functions through a getter, which slows every call.
 */
export function rewriteImportsToRequire(modules: Modules, paths: Readonly<Record<string, string>>): Modules {
  const rewriteImports = (text: MagicString): void => {
    for (const node of parse(text.original, { ecmaVersion: 'latest', sourceType: 'module' }).body) {
      if (node.type !== 'ImportDeclaration') continue;
      const path = paths[node.source.value as string];
      if (!path) continue;
      text.remove(node.start, node.end);
      text.prepend(`const ${node.specifiers[0]!.local.name} = require(${JSON.stringify(path)});\n`);
    }
  };
  return new Map(
    [...modules].map(([specifier, module]) => [specifier, editJavaScript(module, rewriteImports)]),
  );
}
