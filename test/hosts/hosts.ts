import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, type TestContext } from 'vitest';
import { executeProcess, ROOT } from '../support/processes.ts';

export interface Host {
  readonly name: string;
  /** The program, and the arguments that precede a script's path. */
  readonly command: readonly [string, ...string[]];
}

const INSTALL_SCRIPT = 'test/hosts/runtimes/install.sh';
const PACKAGES = join(ROOT, 'test/hosts/runtimes/node_modules');
const BUN = join(PACKAGES, 'bun/bin/bun.exe');

export function getFixturePath(name: string) {
  return join(ROOT, 'test/hosts/fixtures', name);
}

function getNodePath(major: number) {
  const isCurrent = process.version.startsWith(`v${major}.`);
  return isCurrent ? process.execPath : join(PACKAGES, `.node-${major}/bin/node`);
}

export const MACOS_HOSTS: readonly Host[] = [
  { name: 'Node on simulated macOS', command: [process.execPath, '-r', getFixturePath('macos.cjs')] },
  { name: 'Bun on simulated macOS', command: [BUN, '-r', getFixturePath('macos.cjs')] },
];

export const LINUX_HOSTS: readonly Host[] = [
  { name: 'Node 20', command: [getNodePath(20)] },
  { name: 'Node 26', command: [getNodePath(26)] },
  { name: 'Bun', command: [BUN] },
  { name: 'Deno', command: [join(PACKAGES, 'deno/deno'), 'run', '--allow-all'] },
];

/** Skips the test unless `isAvailable`. With RALC_REQUIRE_HOSTS, which CI sets, it fails the test instead. */
export function requireHost({ skip }: TestContext, isAvailable: boolean, reason: string) {
  if (process.env.RALC_REQUIRE_HOSTS) expect(isAvailable, reason).toBe(true);
  skip(!isAvailable, reason);
}

export function requireRuntime(context: TestContext, { name, command }: Host) {
  requireHost(context, existsSync(command[0]), `${name} is not installed: run ${INSTALL_SCRIPT}`);
}

export const HOST_ENVIRONMENT = { NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

export function runOnHost({ command: [program, ...hostArgs] }: Host, args: string[], options = {}) {
  return executeProcess(program, [...hostArgs, ...args], { env: HOST_ENVIRONMENT, ...options });
}

/** Building in this process avoids starting the compiler for each case. */
export const compiler = createRequire(import.meta.url)(join(ROOT, 'dist/index.cjs'));
