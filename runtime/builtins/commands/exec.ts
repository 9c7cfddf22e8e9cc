/** `exec`. It does not unwind before its program starts, so that the redirects and scopes around it still apply. */
import { isCommandPath } from '../../base/command-path.ts';
import { Exit, toOutcome } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { failedCommands } from '../../core/calls/recover.ts';
import type { Context } from '../../core/context.ts';
import { getSystemDirectory } from '../../core/paths.ts';
import { runPendingCleanups } from '../../features/guard.ts';
import {
  checkHandlerArguments,
  dispatchCommand,
  findHandlerFrame,
} from '../../features/handlers/dispatch.ts';
import { findNamedFrame } from '../../features/handlers/handlers.ts';
import { reportUnobservedFailures } from '../../features/workers/unobserved-failures.ts';
import { stopWorkers } from '../../features/workers/worker.ts';
import { SigpipeFailure } from '../../io/broken-pipe.ts';
import type { Termination } from '../../os/backend.ts';
import { runChild } from '../../process/child.ts';
import { runExternal } from '../../process/external.ts';
import { maskFailure } from '../../process/mask-failure.ts';
import { runWithRedirects, type Redirect } from '../../process/redirects/redirect.ts';
import { canReplaceProcess, hasInheritableStreams, replaceProcess } from '../../process/replace-process.ts';
import { renderFailure } from '../../process/report-failure.ts';
import { createTerminationExit, runSoleChild } from '../../process/sole-child.ts';
import type { Launcher } from '../../process/spawn-argv.ts';
import { checkExecutable } from '../../process/spawn-failures.ts';
import { CompletedExec, findStage } from '../../process/stage.ts';
import { expectListItems } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { bypassStatusLine } from '../terminal/status-line.ts';
import { parseArgv, type ComputedCommand } from './run-command.ts';

const REDIRECT_HINT = 'to redirect several commands, put the redirect after a block: !{ … } >> log 2>&1';

export function execCommand(cx: Context, argv: Value, at: Site): Promise<Value> {
  return execCommandWithRedirects(cx, expectListItems(argv, at), [], at);
}

export async function execCommandWithRedirects(
  callerContext: Context,
  argv: readonly Value[],
  redirects: readonly Redirect[],
  at: Site,
): Promise<Value> {
  if (findNamedFrame(callerContext, at.command!))
    return dispatchCommand(callerContext, at.command!, argv, redirects, at);
  // A worker's command leaves the spinner of the main program running.
  const cx = isMainProgram(callerContext) ? bypassStatusLine(callerContext) : callerContext;
  const command = parseArgv(argv, at, REDIRECT_HINT);
  const { name, args, site } = command;
  const launcher = new ExecLauncher(cx, command);
  // A cleanup that runs elsewhere would otherwise close the descriptor of this directory.
  const { handles } = cx.shell.directory;
  for (const handle of handles) handle.retain();
  try {
    const frame = isCommandPath(name) ? undefined : findHandlerFrame(cx, name);
    if (!frame) await runExternal(cx, name, args, redirects, site, launcher);
    else {
      checkHandlerArguments(frame, name, args, site);
      const callHandler = async (cx: Context): Promise<Value> => {
        await launcher.endScript();
        return dispatchCommand(cx, name, args, [], site);
      };
      await runWithRedirects(cx, redirects, callHandler, site);
    }
  } catch (thrown) {
    throw launcher.hasEndedScript ? convertToExit(cx, thrown, launcher.termination, site) : thrown;
  } finally {
    for (const handle of handles) handle.release();
  }
  throw new CompletedExec();
}

function isMainProgram({ run, task }: Context): boolean {
  return task === run.rootContext.task;
}

/** Once the cleanups have run, the script must not continue, so a failure is reported and cannot be caught. */
function convertToExit(
  cx: Context,
  thrown: unknown,
  termination: Termination | undefined,
  at: Site,
): unknown {
  const outcome = toOutcome(thrown);
  if (outcome instanceof Exit || cx.task.cause) return outcome;
  if (outcome instanceof SigpipeFailure && findStage(cx)?.isReaderDone) return new CompletedExec();
  if (!outcome.isStatusOnly) cx.stderr.write(cx, renderFailure(maskFailure(outcome, cx.run), false), at);
  const exit = createTerminationExit(cx, outcome.status, termination);
  if (outcome.failedCommand) failedCommands.set(exit, outcome.failedCommand);
  return exit;
}

class ExecLauncher implements Launcher {
  /** Set when the cleanups start. */
  hasEndedScript = false;
  termination: Termination | undefined = undefined;

  constructor(
    /** The context of the call, outside its own redirects. */
    private readonly cx: Context,
    private readonly command: ComputedCommand,
  ) {}

  async prepare(file: string): Promise<void> {
    const { name, site } = this.command;
    checkExecutable(name, { file, directory: getSystemDirectory(this.cx, site) }, site);
    await this.endScript();
  }

  /** Does what the end of the script, or of the current worker or stage, would do. */
  async endScript(): Promise<void> {
    const { cx } = this;
    const { run } = cx;
    this.hasEndedScript = true;
    await runPendingCleanups(cx, this.command.site);
    if (!isMainProgram(cx)) return;
    await stopWorkers(run);
    reportUnobservedFailures(run);
    // The run raises `deferredFailure` instead of a successful exit.
    if (run.deferredFailure) throw new Exit(0);
  }

  readonly runChild: Launcher['runChild'] = async (cx, name, request, at) => {
    if (!cx.run.options.ownsProcess || !isMainProgram(cx)) return runChild(cx, name, request, at);
    if (hasInheritableStreams(this.cx) && canReplaceProcess(cx, request, at))
      return replaceProcess(cx, name, request, at);
    return (this.termination = await runSoleChild(cx, name, request, at));
  };
}
