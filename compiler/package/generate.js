/**
 * Regenerates every generated file. Each is the file snapshot of a test, which fails while the file is stale,
 * so this script runs those tests in update mode.
 */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';

const testPaths = readdirSync(join(ROOT, 'test'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.test.ts') && !path.includes('node_modules'))
  .map((path) => join(ROOT, 'test', path))
  .filter((path) => readFileSync(path, 'utf8').includes('.toMatchFileSnapshot('));

const vitestPath = join(ROOT, 'node_modules/vitest/vitest.mjs');
const { status } = spawnSync(process.execPath, [vitestPath, 'run', ...testPaths, '--update'], {
  cwd: ROOT,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
