/**
 * The compiler's public API. An error in a script is returned as a diagnostic. An invalid request, such as the
 * path of a missing file, throws an `InputError`.
 */
import { renderReport } from '../../runtime/base/report.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { inlineTypeScript } from '../link/javascript-bundle.ts';
import { printProgram } from '../link/modules.ts';
import { getImportDirectory } from '../link/packages.ts';
import { isPlainJavaScript } from '../link/paths.ts';
import { validateArguments } from './option-rules.ts';
import type * as api from './options.ts';
import { checkProgram } from './program.ts';
import { Sources } from './sources.ts';
import { ENTRY, LOADER, RUNTIME } from '../link/specifiers.ts';

export type { Diagnostic } from '../syntax/diagnostic.ts';
export { describeDiagnostic, type DiagnosticRecord } from './diagnostic-record.ts';
export { format, type FormatResult } from './format.ts';
export { InputError } from '../link/input-error.ts';
export type * from './options.ts';

/** Checks a script and its modules. */
export function check(path: string, options: api.CheckOptions = {}): api.CheckResult {
  validateArguments('check', path, options);
  const sources = new Sources();
  const { status, diagnostics } = checkProgram(sources.read(path, options.source), sources, options);
  return { status, diagnostics, dependencies: sources.paths };
}

/** Compiles a script and its modules into one ES module that imports the runtime. Writes nothing. */
export function compile(path: string, options: api.CompileOptions = {}): api.CompileResult {
  validateArguments('compile', path, options);
  const sources = new Sources();
  const isImported = options.format !== 'exe';
  const program = checkProgram(sources.read(path, options.source), sources, { isImported });
  const { printed, ...report } = printProgram(program, {
    ...options,
    form: isImported ? 'library' : 'executable',
    libc: 'installed',
    sourceMap: true,
  });
  if (!printed) return { ...report, dependencies: sources.paths };
  const { runtimeSpecifier = RUNTIME, loaderSpecifier = LOADER, importTypeScript } = options;
  const entry = printed.modules.get(ENTRY)!;
  const hasTypeScript = printed.javaScriptModules.some(
    ({ name }) => name.startsWith('.') && !isPlainJavaScript(name),
  );
  const { code, map } =
    hasTypeScript && !importTypeScript
      ? inlineTypeScript(entry, {
          directory: getImportDirectory(path),
          external: [runtimeSpecifier, loaderSpecifier],
          recordInput: sources.readInput,
        })
      : entry;
  return {
    ...report,
    dependencies: sources.paths,
    output: { code, map: map!, declarations: printed.declarations },
  };
}

/** Builds the script at `path` into an executable or a module, as `ralc build` does. */
export async function build(path: string, options: api.BuildOptions = {}): Promise<api.BuildResult> {
  validateArguments('build', path, options);
  const { buildScript } = await import('./build.ts');
  return buildScript(path, new Sources(), options);
}

/** Packs the scripts in `paths` into a deploy artifact, as `ralc bundle` does. */
export async function bundle(paths: readonly string[], options: api.BundleOptions): Promise<api.BuildResult> {
  validateArguments('bundle', paths, options);
  const { bundleScripts } = await import('./bundle.ts');
  return bundleScripts(paths, options);
}

/** Formats `diagnostic` as the command line prints it. */
export function renderDiagnostic(diagnostic: Diagnostic, color = false): string {
  return renderReport(diagnostic, color);
}
