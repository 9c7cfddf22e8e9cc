import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/processes.ts';

const GENERATED = join(ROOT, 'compiler/bindings/api.generated.ts');

function emitDeclarations(...names: string[]) {
  const paths = names.map((name) => join(ROOT, 'runtime/entry/host', name));
  const options = {
    allowImportingTsExtensions: true,
    declaration: true,
    emitDeclarationOnly: true,
    strict: true,
    lib: ['lib.es2022.d.ts'],
  };
  let text = '';
  ts.createProgram(paths, options).emit(undefined, (_, declarations) => (text += declarations));
  return text;
}

test('the generated API declarations match the runtime types', async () => {
  const text = emitDeclarations('api.ts').replace(/^import .*\n/m, '');
  const source = `// Generated from runtime/entry/host/api.ts and ral-error.ts by \`npm run generate\`.

export const API_DECLARATIONS = \`\n${text.replace(/[`\\]|\$\{/g, '\\$&')}\`;`;
  const formatted = await format(source, { ...(await resolveConfig(GENERATED)), filepath: GENERATED });
  await expect(formatted).toMatchFileSnapshot(GENERATED);
});
