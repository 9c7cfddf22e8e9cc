import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { generateArithmeticSource } from '../../../compiler/emit/arithmetic-source.ts';

// `npm run generate` runs this test with --update, which rewrites the file.
test("the runtime's arithmetic operators match the definition in the emitter", async () => {
  const filepath = join(import.meta.dirname, '../../../runtime/values/arithmetic.generated.ts');
  const source = await format(generateArithmeticSource(), { ...(await resolveConfig(filepath)), filepath });
  await expect(source).toMatchFileSnapshot(filepath);
});
