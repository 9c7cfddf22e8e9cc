/**
 * Bubblewrap reports its own errors with status 1, which is also what `grep` or `test` returns for "no".
 * Running the same sandbox around a program that cannot fail distinguishes the two cases.
 */
import { getErrorDescription, fs } from '../../../os/descriptors.ts';
import { trySystemCall } from '../../../os/errors.ts';
import type { Variables } from '../../../core/environment.ts';

export const BUBBLEWRAP_ERROR_STATUS = 1;

const NO_OPERATION = ['/bin/sh', '-c', ':'];
const TIMEOUT_MS = 10_000;
/** The dynamic loader's status for a library that the grant denies. */
const LOADER_ERROR_STATUS = 127;

export interface SetupError {
  readonly reason: string;
  readonly hint: string;
}

/** Returns why the `bubblewrap` executable cannot create the sandbox that `options` describe, if it cannot. */
export function findSetupError(
  bubblewrap: string,
  options: readonly string[],
  env: Variables,
): SetupError | undefined {
  const { error, status, stderr } = process
    .getBuiltinModule('node:child_process')
    .spawnSync(bubblewrap, [...options, '--', ...NO_OPERATION], {
      env,
      cwd: '/',
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
  if (error)
    return {
      reason: `cannot run ${bubblewrap}: ${getErrorDescription(error)}`,
      hint: 'reinstall the package `bubblewrap`',
    };
  // Bubblewrap calls `execvp` last, so the sandbox is complete even if the grant denies the shell.
  if (!status || status === LOADER_ERROR_STATUS || stderr.startsWith('bwrap: execvp ')) return undefined;
  return explainSetupError(stderr.trim().split('\n')[0] || `bwrap exited with status ${status}`);
}

function explainSetupError(message: string): SetupError {
  const createSetupError = (cause: string, hint: string): SetupError => ({
    reason: `${cause} (${message})`,
    hint,
  });
  if (/unknown option|unrecognized option/i.test(message))
    return createSetupError('this version of bwrap is too old', 'install bubblewrap 0.5.0 or later');
  if (!/namespace|[ug]id map|setgroups|loopback|make \/ slave|mount proc|pivot_root/i.test(message))
    return createSetupError(
      'bwrap cannot set up the sandbox',
      'check that the paths of the grant and the working directory are accessible',
    );
  if (readKernelSetting('kernel/apparmor_restrict_unprivileged_userns') === '1')
    return createSetupError('AppArmor restricts unprivileged user namespaces', APPARMOR_HINT);
  const disabled = ['kernel/unprivileged_userns_clone', 'user/max_user_namespaces'].find(
    (name) => readKernelSetting(name) === '0',
  );
  if (disabled)
    return createSetupError(
      'user namespaces are disabled',
      `set the sysctl ${disabled.replace('/', '.')} above 0`,
    );
  return createSetupError(
    "bwrap may not set up its namespaces, which AppArmor or a container's security profile can forbid",
    `in a container, allow user namespaces. On Ubuntu 24.04, ${APPARMOR_HINT}`,
  );
}

const APPARMOR_HINT =
  'give bwrap an AppArmor profile that allows `userns`, or set the sysctl kernel.apparmor_restrict_unprivileged_userns to 0';

function readKernelSetting(name: string): string | undefined {
  return trySystemCall(() => fs.readFileSync(`/proc/sys/${name}`, 'latin1').trim());
}
