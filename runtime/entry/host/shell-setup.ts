/** Applies the directory and alias changes of the script's top-level statements to a call. */
import type { Body } from '../../core/calls/callable.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { SYNTHETIC_SITE } from '../../base/site.ts';
import { DISCARD_SINK, EMPTY_SOURCE } from '../../io/standard-streams.ts';
import type { Context } from '../../core/context.ts';
import { cd } from '../../core/directory.ts';
import { getWorkingDirectory } from '../../core/paths.ts';
import { listHandlerFrames } from '../../features/handlers/handlers.ts';

/** Changes `cx.shell` once the host's options have been applied. `cwd` is the option of that name. */
export type ShellSetup = (cx: Context, cwd: string | undefined) => MaybePromise<unknown>;

/** Returns a setup that reruns `statements` for each call and discards their output. */
export function createRepeatingSetup(statements: Body): ShellSetup {
  return (cx) =>
    statements(
      cx.with({
        stdin: EMPTY_SOURCE,
        stdout: DISCARD_SINK,
        uncapturedStdout: DISCARD_SINK,
        stderr: DISCARD_SINK,
      }),
    );
}

/** Call before the script runs in `cx`. The result, called after it, returns a setup that restores its changes. */
export function recordShellChanges(cx: Context, scriptCwd: string | undefined): () => ShellSetup {
  const initialDirectory = cx.shell.directory;
  return () => {
    const directory = cx.shell.directory === initialDirectory ? undefined : getWorkingDirectory(cx);
    const aliases = listHandlerFrames(cx.shell.handlers)
      .filter(({ isAlias }) => isAlias)
      .reverse();
    return (callContext, cwd) => {
      const { shell } = callContext;
      for (const frame of aliases) shell.handlers = { ...frame, outer: shell.handlers };
      if (directory !== undefined && cwd === scriptCwd) cd(callContext, directory, SYNTHETIC_SITE);
    };
  };
}
