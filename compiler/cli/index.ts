import { detachStandardFiles } from '../../runtime/os/node-defaults.ts';
import { loadBundle } from './bundles.ts';
import { reportFailure } from './failure.ts';
import { runScript } from './run.ts';

/** Matches a path that cannot be a command name or an option. */
const SCRIPT_PATH = /^(?!-).*[./]/s;

export async function runCli(args: string[]): Promise<void> {
  process.on('exit', detachStandardFiles);
  try {
    // Fast paths: scripts without options do not need the argument parser to be loaded.
    const [script = '', ...scriptArgs] = args[0] === 'run' ? args.slice(1) : args;
    if (SCRIPT_PATH.test(script)) runScript(script, scriptArgs, {});
    else if (
      args[0] === 'check' &&
      args.length > 1 &&
      args.slice(1).every((word) => SCRIPT_PATH.test(word))
    ) {
      process.exitCode = loadBundle('checker').runCheckCommand(args.slice(1), { format: 'text' });
    } else {
      await loadBundle('arguments').dispatchCommand(args, {
        runScript,
        checkScripts: (paths, options) => loadBundle('checker').runCheckCommand(paths, options),
        formatScripts: (paths, options) => loadBundle('formatter').runFormatCommand(paths, options),
        loadTools: () => loadBundle('tools'),
        startLanguageServer: () => loadBundle('lsp').startLanguageServer(),
      });
    }
  } catch (thrown) {
    process.exitCode = reportFailure(thrown);
  }
  // These have written all their output, so V8's pending collections and optimizations need not finish.
  if (args[0] === 'check' || args[0] === 'fmt') process.exit();
}
