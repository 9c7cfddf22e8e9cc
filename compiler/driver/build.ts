import { extname } from 'node:path';
import { readAddon } from '../link/addon.ts';
import { embedJavaScript } from '../link/embed-javascript.ts';
import { InputError, USAGE_STATUS } from '../link/input-error.ts';
import type { LauncherOptions } from '../link/launcher.ts';
import { printProgram } from '../link/modules.ts';
import { removeRalExtension } from '../link/paths.ts';
import { writeOutputs } from '../link/output.ts';
import { linkProgram } from '../link/program-files.ts';
import type { Sources } from './sources.ts';
import { isHostTarget } from '../link/targets.ts';
import type { BuildOptions, BuildResult } from './options.ts';
import { checkProgram } from './program.ts';

const EXTENSIONS = { exe: '', esm: '.mjs', cjs: '.cjs' };

export async function buildScript(
  path: string,
  sources: Sources,
  options: BuildOptions,
): Promise<BuildResult> {
  const { format = 'exe', standalone, sea, minify, target, recursionLimit } = options;
  const output = options.output ?? removeRalExtension(path) + EXTENSIONS[format];
  validateOptionCombinations(output, options);

  const program = checkProgram(sources.read(path), sources, { ...options, isImported: format !== 'exe' });
  const form = format !== 'exe' ? 'library' : sea ? 'sea' : 'executable';
  const importsRuntime = form === 'library' && !standalone;
  const sourceMap = form === 'library' || options.sourceMap;
  let addon: Uint8Array | undefined;
  const embedAddon = (): LauncherOptions['libc'] => {
    addon = readAddon(options);
    return addon ? 'bundled' : 'none';
  };
  const usesInstalledAddon = importsRuntime && options.native === undefined && !target;
  const libc = usesInstalledAddon ? 'installed' : embedAddon;
  const { printed, ...report } = printProgram(program, { form, libc, standalone, sourceMap, recursionLimit });
  if (!printed) return { ...report, dependencies: sources.paths, outputs: [], needsCompiler: false };

  const embedded = await embedJavaScript(printed, {
    form,
    format,
    scriptPath: path,
    importingModule: importsRuntime ? output : undefined,
    recordInput: sources.readInput,
  });
  const result = { ...report, dependencies: sources.paths };
  const files = await linkProgram(embedded, {
    form,
    format,
    scriptPath: path,
    output,
    importsRuntime,
    addon,
    minify,
    sourceMap,
    target,
  });
  writeOutputs(files, sources.paths);
  return { ...result, outputs: files.map(({ path }) => path), needsCompiler: printed.needsLoader };
}

function validateOptionCombinations(
  output: string,
  { format = 'exe', sea, sourceMap, target }: BuildOptions,
): void {
  const throwUsageError = (message: string): never => {
    throw new InputError(message, USAGE_STATUS);
  };
  if (output === '') throwUsageError('the output path is empty');
  if (sea && sourceMap)
    throwUsageError('--sea produces a binary, so it cannot be combined with --source-map');
  if (sea && target && !isHostTarget(target)) {
    throwUsageError(`--sea copies the Node that runs ralc, so it cannot build for --target ${target}`);
  }
  if (format === 'exe') return;
  if (sea) throwUsageError(`--sea produces an executable, so it cannot be combined with --format ${format}`);
  if (![EXTENSIONS[format], '.js'].includes(extname(output))) {
    throwUsageError(
      `the output of --format ${format} must end in ${EXTENSIONS[format]} or .js, got '${output}'`,
    );
  }
}
