import { checkExecutePermission } from '../../../process/spawn-failures.ts';
import { Failure } from '../../../base/failure.ts';
import type { Site } from '../../../base/site.ts';
import { getErrorDescription, fs } from '../../../os/descriptors.ts';
import type { Context } from '../../../core/context.ts';
import { DEFAULT_PATH } from '../../../core/environment.ts';
import { getWorkingDirectory } from '../../../core/paths.ts';
import type { SpawnRequest } from '../../../core/permission-checker.ts';
import { getDeniedRegions, findGrantingRegion, type FileRules } from '../files.ts';
import { resolveLinks } from '../links.ts';
import type { Policy } from '../policy.ts';
import { listPathAndAncestors, removeDotComponents } from '../regions.ts';
import { planMounts, type Mounts } from './mounts.ts';
import { acquirePlaceholders, isPlaceholder } from './placeholders.ts';
import { BUBBLEWRAP_ERROR_STATUS, findSetupError } from './setup-check.ts';
import { withSafeStreams } from './streams.ts';

const ISOLATION_OPTIONS = [
  // Root would otherwise keep the capability to undo the mounts.
  ...['--cap-drop', 'ALL'],
  // Prevents tracing outside processes, and accessing their files through /proc.
  '--unshare-pid',
  '--unshare-ipc',
  // Without a controlling terminal, the child cannot inject input into the user's shell.
  '--new-session',
  '--die-with-parent',
];

const UNRESTRICTED_MOUNTS: Mounts = {
  options: ['--dev-bind', '/', '/', '--proc', '/proc'],
  placeholders: [],
};

/** Each `bwrap` path and set of option names with which a sandbox has been set up. */
const checkedConfigurations = /* @__PURE__ */ new Set<string>();

/** Wraps `spawnRequest` in bubblewrap, which enforces the file and network restrictions of `policy`. */
export function wrapInSandbox(
  cx: Context,
  name: string,
  spawnRequest: SpawnRequest,
  policy: Policy,
  at: Site,
): SpawnRequest {
  const createSandboxFailure = (reason: string, hint: string): Failure =>
    new Failure(`cannot confine '${name}' as the active grant requires: ${reason}`, at, {
      hint,
      skipsFallbacks: true,
    });
  const { files, network } = policy;
  if (process.platform !== 'linux') {
    throw createSandboxFailure(
      'ralc has a sandbox only on Linux',
      'a grant without `fs` and `net: false` needs none',
    );
  }
  const bubblewrap = findBubblewrap(files);
  if (bubblewrap === undefined) {
    throw createSandboxFailure('bubblewrap (bwrap) is not on PATH', 'install the package `bubblewrap`');
  }
  const directory = getWorkingDirectory(cx);
  // Inside the sandbox, a program that cannot start would look like one that failed with status 1.
  checkExecutePermission(name, { file: spawnRequest.file, directory }, spawnRequest.file, at);
  if (files && getDeniedRegions(files).findContaining(resolveLinks(spawnRequest.file))) {
    throw new Failure(
      `command '${name}' is under a path that the active grant denies (${spawnRequest.file})`,
      at,
    );
  }
  const program = removeDotComponents(spawnRequest.file);
  const mounts = files ? planMounts(files, program, directory, isPlaceholder) : UNRESTRICTED_MOUNTS;
  const options = [
    ...ISOLATION_OPTIONS,
    ...(network ? [] : ['--unshare-net']),
    ...mounts.options,
    '--chdir',
    directory,
  ];
  let release: () => void;
  try {
    release = acquirePlaceholders(mounts.placeholders);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    throw createSandboxFailure(
      `cannot mask ${path}: ${getErrorDescription(error)}`,
      'create the denied path, or remove it from the grant',
    );
  }
  const checkSetup = (): void => {
    const error = findSetupError(bubblewrap, options, spawnRequest.environment);
    if (!error) return;
    release();
    throw createSandboxFailure(error.reason, error.hint);
  };
  // Checking before the first spawn of each configuration means that a setup error truncates no output file.
  const configuration = [bubblewrap, ...new Set(options.filter((option) => option.startsWith('--')))].join(
    ' ',
  );
  if (!checkedConfigurations.has(configuration)) checkSetup();
  checkedConfigurations.add(configuration);
  return {
    file: bubblewrap,
    argv: ['bwrap', ...options, '--', program, ...spawnRequest.argv.slice(1)],
    environment: spawnRequest.environment,
    sandbox: {
      async withStreams(cx, run) {
        const termination = await (files ? withSafeStreams(cx, files, run, at) : run(cx));
        if (termination.code === BUBBLEWRAP_ERROR_STATUS) checkSetup();
        return termination;
      },
      release,
    },
  };
}

/**
 * Searches the process's own PATH, which a script cannot change. System directories take precedence; any other
 * directory is used only if sandboxed programs cannot write to it.
 */
function findBubblewrap(files: FileRules | undefined): string | undefined {
  const systemDirectories = DEFAULT_PATH.split(':');
  const pathDirectories = (process.env.PATH ?? DEFAULT_PATH)
    .split(':')
    .filter((entry) => entry.startsWith('/'));
  const findCandidates = (directories: readonly string[]): string[] =>
    directories.map((directory) => `${directory}/bwrap`).filter((file) => fs.existsSync(file));
  const isProtected = (file: string): boolean =>
    !files ||
    !listPathAndAncestors(file).some((path) => findGrantingRegion(files, 'write', resolveLinks(path)));
  return (
    findCandidates(systemDirectories.filter((directory) => pathDirectories.includes(directory)))[0] ??
    findCandidates(pathDirectories).find(isProtected)
  );
}
