import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Vitest's global set-up: builds ralc from the current sources, and redirects its cache to a temporary
 * directory.
 */
export default function setUpTestRun() {
  const root = join(import.meta.dirname, '../..');
  const build = spawnSync(process.execPath, ['compiler/package/build.js'], { cwd: root, stdio: 'inherit' });
  // The tests that need the build then fail, and the unit tests still identify the defect.
  if (build.status !== 0) rmSync(join(root, 'dist'), { recursive: true, force: true });
  const directory = mkdtempSync(join(tmpdir(), 'ralc-run-'));
  process.env.RALC_TEST_DIRECTORY = directory;
  process.env.RALC_CACHE_DIR = join(directory, 'cache');
  return () => rmSync(directory, { recursive: true, force: true });
}
