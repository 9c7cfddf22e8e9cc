import { writeSync } from 'node:fs';
import {
  compile,
  InputError,
  renderDiagnostic,
  type CompileOptions,
  type CompileResult,
} from '../driver/index.ts';
import { findStaleDeclarations } from '../driver/declarations.ts';
import { writeOutputs } from '../link/output.ts';

export interface PluginOptions extends Pick<CompileOptions, 'recursionLimit'> {
  /** Keep the `lib.d.ral.ts` beside each imported `lib.ral` up to date. */
  readonly declarations?: boolean | undefined;
}

/** Compiles an imported ral file for a bundler, which loads the TypeScript files that it uses. */
export function compileImport(
  path: string,
  { declarations, ...options }: PluginOptions & CompileOptions,
): CompileResult {
  const result = compile(path, { importTypeScript: true, coverageLayout: true, ...options });
  // Rewriting an unchanged file would trigger file watchers.
  const stale = declarations && findStaleDeclarations(path, result);
  if (stale) writeOutputs([stale], result.dependencies);
  return result;
}

export interface CompiledModule extends CompileResult {
  readonly output: NonNullable<CompileResult['output']>;
}

/** Compiles an imported ral file for a host that has no format for diagnostics and may not load TypeScript. */
export function compileOrThrow(path: string, options: PluginOptions & CompileOptions): CompiledModule {
  try {
    const { output, ...result } = compileImport(path, { ...options, importTypeScript: false });
    if (output) return { ...result, output };
    throw createImportError(`cannot compile ${path}\n\n${renderDiagnostics(result)}`);
  } catch (error) {
    throw error instanceof InputError ? createImportError(error.message) : error;
  }
}

export function printWarnings(result: CompileResult): void {
  if (result.diagnostics.length > 0) writeSync(2, renderDiagnostics(result));
}

export function renderDiagnostics({ diagnostics }: Pick<CompileResult, 'diagnostics'>): string {
  return diagnostics.map((diagnostic) => renderDiagnostic(diagnostic)).join('\n');
}

/** Creates an error without stack frames, since the compiler's frames would obscure `message`. */
export function createImportError(message: string): SyntaxError {
  return Object.assign(new SyntaxError(message), { stack: `SyntaxError: ${message}` });
}
