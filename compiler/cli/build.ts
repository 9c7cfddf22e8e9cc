import { setTimeout as sleep } from 'node:timers/promises';
import { bundle } from '../driver/index.ts';
import { buildScript } from '../driver/build.ts';
import type { BuildOptions, BuildResult, BundleOptions } from '../driver/options.ts';
import { areFilesUnchanged, createFingerprints } from '../driver/file-snapshots.ts';
import { Sources } from '../driver/sources.ts';
import { reportFailure } from './failure.ts';
import { printDiagnostics } from './report.ts';
import { printMessage } from './terminal.ts';

const POLL_INTERVAL_MS = 100;

export async function runBuildCommand(
  path: string,
  options: BuildOptions & { watch?: boolean },
): Promise<number> {
  return options.watch
    ? watchAndRebuild(path, options)
    : reportBuildResult(await buildScript(path, new Sources(), options), options);
}

export async function runBundleCommand(paths: readonly string[], options: BundleOptions): Promise<number> {
  return reportBuildResult(await bundle(paths, options), options);
}

function reportBuildResult(
  { status, diagnostics, outputs, needsCompiler }: BuildResult,
  { format = 'exe', standalone }: BuildOptions,
): number {
  printDiagnostics(diagnostics);
  if (needsCompiler) {
    const verb = format === 'exe' || standalone ? 'includes' : 'imports';
    printMessage(
      `'${outputs[0]}' ${verb} the compiler, because it loads ral files whose paths are known only at run time`,
    );
  }
  return status;
}

/**
 * Rebuilds whenever an input changes. Polling detects edits made during a build, and replaced or missing
 * files.
 */
async function watchAndRebuild(path: string, options: BuildOptions): Promise<number> {
  for (;;) {
    const sources = new Sources();
    try {
      const result = await buildScript(path, sources, options);
      reportBuildResult(result, options);
      printMessage(
        `${result.status === 0 ? `built '${result.outputs[0]}'` : 'not built'}; watching for changes`,
      );
    } catch (thrown) {
      // No file was read, so this is a usage error, which no edit can fix.
      if (sources.snapshots.length === 0) throw thrown;
      reportFailure(thrown);
      printMessage('not built; watching for changes');
    }
    const inputs = createFingerprints(sources.snapshots);
    while (areFilesUnchanged(inputs)) await sleep(POLL_INTERVAL_MS);
  }
}
