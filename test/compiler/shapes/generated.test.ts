import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { generateGuardSource } from '../../../compiler/shapes/guard.ts';
import { ROOT } from '../../support/processes.ts';

// `npm run generate` runs this test with --update, which rewrites the file.
test('the generated argument guard is up to date with the shape table', async () => {
  const filepath = join(ROOT, 'runtime/process/argv.generated.ts');
  const source = await format(generateGuardSource(), { ...(await resolveConfig(filepath)), filepath });
  await expect(source).toMatchFileSnapshot(filepath);
});
