import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getErrorCode } from '../../runtime/os/descriptors.ts';
import { getNodeEnvironment } from '../../runtime/os/portable/node-helper.ts';
import { InputError } from './input-error.ts';
import { resolvePackage } from './installation.ts';

/** The sentinel string in Node's binary that records whether a program has been injected. */
const SENTINEL_FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

const ADDON_FILE = 'koffi.node';
const ADDON_PROBE = `try { process.dlopen({ exports: {} }, './${ADDON_FILE}'); }
catch (error) { console.error(error.message); process.exitCode = 1; }`;

/**
 * Returns a single executable application: a copy of the running Node binary with `code` injected. If `code`
 * embeds `addon`, throws unless the binary can load it, since injection can corrupt the symbol table on arm64.
 */
export function createSingleExecutable(code: string, addon?: Uint8Array): Uint8Array {
  const node = readFileSync(process.execPath);
  if (!node.includes(SENTINEL_FUSE)) {
    throw new InputError(
      `--sea cannot use '${process.execPath}': it needs a self-contained Node, such as a build from nodejs.org`,
    );
  }
  const directory = mkdtempSync(join(tmpdir(), 'ralc-sea-'));
  try {
    // The blob records the script's path, so every path is relative.
    const configuration = { main: 'main.js', output: 'blob', disableExperimentalSEAWarning: true };
    // The probe is injected in place of `code`, at the same length, so the binary runs once without side effects.
    const probe = ADDON_PROBE.padEnd(Buffer.byteLength(code));
    writeFileSync(join(directory, 'main.js'), probe);
    writeFileSync(join(directory, 'sea.json'), JSON.stringify(configuration));
    writeFileSync(join(directory, 'node'), node, { mode: 0o700 });
    runNode(directory, ['--experimental-sea-config', 'sea.json']);
    const postject = resolvePackage('postject/dist/cli.js');
    runNode(directory, [
      postject,
      'node',
      'NODE_SEA_BLOB',
      'blob',
      '--sentinel-fuse',
      SENTINEL_FUSE,
      '--macho-segment-name',
      'NODE_SEA',
    ]);
    if (addon) verifyAddonLoads(directory, addon);
    const binary = readFileSync(join(directory, 'node'));
    const offset = binary.indexOf(ADDON_PROBE);
    if (offset < 0)
      throw new InputError(`--sea does not support the binary format of Node ${process.version}`);
    binary.fill(' ', offset, offset + probe.length).write(code, offset);
    return binary;
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

function verifyAddonLoads(directory: string, addon: Uint8Array): void {
  writeFileSync(join(directory, ADDON_FILE), addon);
  const { status, signal, stderr, error } = spawnSync('./node', {
    cwd: directory,
    env: getNodeEnvironment(),
    encoding: 'utf8',
  });
  // A temporary directory on a `noexec` mount says nothing about the binary.
  if (status === 0 || getErrorCode(error) === 'EACCES') return;
  const cause = error?.message ?? signal ?? stderr.trim();
  throw new InputError(
    `--sea made a binary that cannot load the koffi addon (${cause}); ` +
      'build with another Node binary, or with --no-native',
  );
}

/** Runs Node with `args`. Its output, which is progress and harmless warnings, is used only on failure. */
function runNode(cwd: string, args: string[]): void {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status === 0) return;
  const cause = error?.message ?? `${stderr}\n${stdout}`.trim().split('\n').at(-1);
  throw new InputError(`--sea could not inject the program into the Node binary: ${cause}`);
}
