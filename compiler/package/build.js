/** Builds `dist/`. With `--types` it also writes the declarations, which takes a few seconds more. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { bundleAll, TYPED_ENTRIES } from './bundles.js';
import { importTypeScript } from './esbuild.js';
import { DIST } from './paths.js';

/**
 * Writes atomically, so that a running ralc never reads a partial file.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
function writeDistFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomically(path, content);
}

// esbuild has already printed its errors.
const files = await bundleAll().catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));
/** @type {typeof import('../../runtime/os/atomic-file.ts')} */
const { writeFileAtomically } = await importTypeScript('runtime/os/atomic-file.ts');
/** @type {typeof import('../link/code-cache.ts')} */
const { createBytecode, NODE_BUILD } = await importTypeScript('compiler/link/code-cache.ts');
const expectedNames = new Set(['types']);

for (const { path, text } of files) {
  const isCurrent = existsSync(path) && readFileSync(path, 'utf8') === text;
  expectedNames.add(basename(path));
  if (basename(path).startsWith('cli-')) {
    const bytecode = `${path}.${NODE_BUILD}.bytecode`;
    expectedNames.add(basename(bytecode));
    if (!isCurrent || !existsSync(bytecode)) writeDistFile(bytecode, createBytecode(text));
  }
  if (!isCurrent) writeDistFile(path, text);
}

/** @type {typeof import('../link/addon-compression.ts')} */
const compression = await importTypeScript('compiler/link/addon-compression.ts');
const addon = compression.readHostAddon(import.meta.filename);
if (addon) {
  const path = join(DIST, compression.getCompressedAddonName(addon));
  expectedNames.add(basename(path));
  if (!existsSync(path)) writeDistFile(path, await compression.compressAddon(addon));
}

for (const name of readdirSync(DIST)) {
  if (!expectedNames.has(name) && !name.startsWith('.'))
    rmSync(join(DIST, name), { recursive: true, force: true });
}

if (process.argv.includes('--types')) {
  const { emitDeclarations } = await import('./declarations.js');
  rmSync(join(DIST, 'types'), { recursive: true, force: true });
  for (const { path, text } of emitDeclarations(TYPED_ENTRIES)) writeDistFile(path, text);
}
