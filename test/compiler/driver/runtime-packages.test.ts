import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { findRequiredPackages } from '../../../compiler/link/runtime-packages.ts';
import * as runtime from '../../../runtime/package.ts';
import { ROOT } from '../../support/processes.ts';

const PACKAGE_NAMES = readdirSync(join(ROOT, 'dist')).flatMap(
  (name) => /^require-(.+)\.cjs$/.exec(name)?.[1] ?? [],
);

test.each(PACKAGE_NAMES)('every runtime export that loads %s declares it', async (name) => {
  const [declaring, others] = [true, false].map((isDeclared) =>
    Object.keys(runtime).filter(
      (key) => findRequiredPackages((used) => used === key).has(name) === isDeclared,
    ),
  );
  const isLoadedBy = async (exportNames: string[]): Promise<boolean> => {
    const { outputFiles } = await build({
      stdin: { contents: `export { ${exportNames} } from './runtime.js';`, resolveDir: join(ROOT, 'dist') },
      bundle: true,
      write: false,
      platform: 'node',
      format: 'esm',
      external: PACKAGE_NAMES.map((loader) => `./${loader}.cjs`),
    });
    return outputFiles[0].text.includes(`"./${name}.cjs"`);
  };
  expect(await isLoadedBy(declaring)).toBe(true);
  expect(await isLoadedBy(others)).toBe(false);
});
