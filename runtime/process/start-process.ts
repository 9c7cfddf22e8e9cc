import { Failure } from '../base/failure.ts';
import { andThen } from '../base/maybe-promise.ts';
import { memoize } from '../base/memoize.ts';
import type { Site } from '../base/site.ts';
import { getErrorCode, fs } from '../os/descriptors.ts';
import { ENOEXEC, isBinary, readInterpreterChain } from '../os/executable-format.ts';
import { listInheritedDescriptors } from '../os/inherited-descriptors.ts';
import type { Child, SpawnOptions, ProcessBackend } from '../os/backend.ts';
import { waitForTimeout } from '../os/timers.ts';
import type { Context } from '../core/context.ts';
import { releaseExitedDirectories } from '../core/directory-references.ts';
import type { SpawnRequest } from '../core/permission-checker.ts';
import { getSystemDirectory, getWorkingDirectory } from '../core/paths.ts';
import { getBackend } from '../core/backend.ts';
import { createSpawnFailure, NOT_FOUND } from './spawn-failures.ts';

/**
 * Starts `request` on `stdio` in the working directory of `cx`, or throws the failure of the command `name`.
 * If `replace` is given, it starts the program in place of this process.
 */
export function startProcess(
  cx: Context,
  name: string,
  request: SpawnRequest,
  stdio: SpawnOptions['stdio'],
  at: Site,
  replace?: ProcessBackend['spawn'],
): Promise<Child> {
  const backend = getBackend(cx.run, at);
  const onSpawn = cx.run.options.prepareChild?.(cx, backend);
  releaseExitedDirectories(cx);
  const options: SpawnOptions = {
    file: request.file,
    argv: request.argv,
    environment: request.environment,
    directory: getSystemDirectory(cx, at),
    stdio,
    inheritedDescriptors: getInheritedDescriptors(cx),
    // A terminal's SIGINT would end the sandbox, which kills its command before any trap runs.
    startsSession: request.sandbox !== undefined,
  };
  // `onSpawn` runs in the same step as the spawn: after an `await`, a pipeline's other stages would start first.
  const spawn: ProcessBackend['spawn'] = (options) =>
    andThen(backend.spawn(options), (child) => {
      onSpawn?.(child);
      return child;
    });
  return spawnWithRetry(replace ?? spawn, options).catch((error) => {
    // A spawn fails with the same error codes for an inaccessible directory as for an inaccessible program.
    if (options.directory !== undefined && !fs.existsSync(`${options.directory}/.`)) {
      const message = `${name}: cannot enter the working directory ${getWorkingDirectory(cx)}`;
      throw new Failure(message, at, { status: NOT_FOUND });
    }
    throw createSpawnFailure(name, options, error, at);
  });
}

const getInitialDescriptors = /* @__PURE__ */ memoize(listInheritedDescriptors);

/**
 * Children inherit no extra descriptors from a host, which owns them, or under a grant, which cannot check
 * them.
 */
function getInheritedDescriptors({ run, permissions }: Context): readonly number[] {
  return run.options.ownsProcess && !permissions ? getInitialDescriptors() : [];
}

const MAX_RETRY_DELAY_MS = 128;

async function spawnWithRetry(spawn: ProcessBackend['spawn'], options: SpawnOptions): Promise<Child> {
  for (let retryDelay = 1; ; retryDelay *= 2) {
    try {
      return await spawn(options);
    } catch (error) {
      const { file, argv, directory } = options;
      // A text file with no #! line is a shell script. Only glibc's execvp implements that fallback.
      if ((error as NodeJS.ErrnoException).errno === -ENOEXEC) {
        if (readInterpreterChain(file, directory).some(isBinary)) throw error;
        return spawn({ ...options, file: '/bin/sh', argv: ['/bin/sh', file, ...argv.slice(1)] });
      }
      // Another child, between its fork and its exec, may still have a newly written script open for writing.
      if (getErrorCode(error) !== 'ETXTBSY' || retryDelay > MAX_RETRY_DELAY_MS) throw error;
      await waitForTimeout(retryDelay);
    }
  }
}
