import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { parseSignature } from '../../../compiler/check/types/notation.ts';
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { ROOT } from '../../support/processes.ts';

// `npm run generate` runs this test with --update, which rewrites the file.
test('the table of signatures matches the declared types of the builtins', async () => {
  const types = new Set([...BUILTINS.values()].map(({ type }) => type));
  const rows = [...types].sort().map((type) => {
    return `  ${inspect([type, parseSignature(type)], { breakLength: Infinity, compact: true })},`;
  });
  const source = `// Generated from the declarations in runtime/builtins/ by \`npm run generate\`. Do not edit.
import type { BuiltinSignature } from './notation.ts';

// prettier-ignore
export const SIGNATURES_BY_TYPE: ReadonlyMap<string, BuiltinSignature> = new Map<string, BuiltinSignature>([
${rows.join('\n')}
]);
`;
  await expect(source).toMatchFileSnapshot(join(ROOT, 'compiler/check/types/signatures.generated.ts'));
});
