import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const RALC = [process.execPath, '--', join(ROOT, 'bin/ralc.cjs')];

const PEERS = join(ROOT, 'test/bench/peers');
const PEER_MODULES = join(PEERS, 'node_modules');

/** Runs `job` in a temporary directory, which also contains the compile cache. */
export async function withWorkspace(job) {
  const directory = mkdtempSync(join(tmpdir(), 'ralc-bench-'));
  process.env.XDG_CACHE_HOME = join(directory, 'cache');
  // Node reads this file at every start, which would hide the differences between short programs.
  delete process.env.NODE_EXTRA_CA_CERTS;
  try {
    return await job(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Lets the programs in `directory` import ralc and the peers, which are installed on first use. */
export function linkPackages(directory) {
  if (!existsSync(PEER_MODULES)) {
    execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: PEERS, stdio: ['ignore', 2, 2] });
  }
  const modules = join(directory, 'node_modules');
  mkdirSync(modules);
  symlinkSync(ROOT, join(modules, 'ralc'));
  for (const name of readdirSync(PEER_MODULES)) symlinkSync(join(PEER_MODULES, name), join(modules, name));
  writeFileSync(join(directory, 'package.json'), '{ "type": "module" }\n');
}

/** Bun's binary comes in a package for this platform, so no install script has to run. */
export function getBunExecutable() {
  const platforms = join(PEER_MODULES, '@oven');
  return join(platforms, readdirSync(platforms).sort()[0], 'bin/bun');
}
