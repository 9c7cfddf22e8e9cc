import { basename } from 'node:path';
import { readAddon } from '../link/addon.ts';
import { selectArchiver } from '../link/bundle/archive.ts';
import { writeBundle } from '../link/bundle/index.ts';
import { embedJavaScript } from '../link/embed-javascript.ts';
import { InputError, USAGE_STATUS } from '../link/input-error.ts';
import type { LauncherOptions } from '../link/launcher.ts';
import { printProgram } from '../link/modules.ts';
import { removeRalExtension } from '../link/paths.ts';
import { Sources } from './sources.ts';
import { deduplicateDiagnostics } from '../syntax/diagnostic.ts';
import type { BuildResult, BundleOptions } from './options.ts';
import { checkProgram } from './program.ts';

export async function bundleScripts(paths: readonly string[], options: BundleOptions): Promise<BuildResult> {
  const { output, recursionLimit } = options;
  if (paths.length === 0 || !output)
    throw new InputError('a bundle requires at least one script and an output path', USAGE_STATUS);
  const archiver = selectArchiver(output);
  const sources = new Sources();
  let addon: Uint8Array | undefined;
  const selectLibc = (): LauncherOptions['libc'] => {
    addon ??= readAddon(options);
    return addon ? 'file' : 'none';
  };
  const printOptions = { form: 'executable', libc: selectLibc, recursionLimit } as const;
  const printResults = paths.map((path) =>
    printProgram(checkProgram(sources.read(path), sources, options), printOptions),
  );
  const report = {
    status: Math.max(...printResults.map(({ status }) => status)),
    diagnostics: deduplicateDiagnostics(printResults.flatMap(({ diagnostics }) => diagnostics)),
    dependencies: sources.paths,
  };
  if (report.status !== 0) return { ...report, outputs: [], needsCompiler: false };

  const embedding = { form: 'executable', format: 'cjs', recordInput: sources.readInput } as const;
  const entries = await Promise.all(
    paths.map(async (source, index) => ({
      source,
      path: removeRalExtension(basename(source)),
      program: await embedJavaScript(printResults[index]!.printed!, { ...embedding, scriptPath: source }),
    })),
  );
  await writeBundle({ entries, addon, archiver, sourcePaths: sources.paths }, options);
  return {
    ...report,
    dependencies: sources.paths,
    outputs: [output],
    needsCompiler: entries.some(({ program }) => program.needsLoader),
  };
}
