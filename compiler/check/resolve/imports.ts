/** The modules that a path alone does not locate: libraries on `RAL_PATH`, packages, and JavaScript. */
import type { Diagnostic, SourceFile, Span } from '../../syntax/diagnostic.ts';
import type { JavaScriptModule, Load } from '../core.ts';
import { reportDiagnostic, type Context } from './context.ts';

export interface ImportProblem {
  /** `missing` if the module is not found, and `invalid` if it is found but cannot be imported. */
  readonly kind: 'missing' | 'invalid';
  readonly message: string;
  readonly hint?: string | undefined;
}

export interface ImportResolver {
  /**
   * Returns the path of the ral library `specifier`, relative to the directory of `from`. Returns undefined if
   * it may still be found at run time.
   */
  findLibrary(from: SourceFile, specifier: string): string | ImportProblem | undefined;
  /** Absent where JavaScript cannot be imported. It never evaluates the module. */
  readonly findJavaScript?:
    ((from: SourceFile, specifier: string) => JavaScriptModule | ImportProblem) | undefined;
}

/** Returns undefined after it reports an error. */
export function resolveJavaScript(
  context: Context,
  form: Load['form'],
  specifier: string,
  span: Span,
): JavaScriptModule | undefined {
  const findJavaScript = context.resolution.options.importResolver?.findJavaScript;
  if (form === 'use' && findJavaScript) {
    const found = findJavaScript(context.file, specifier);
    if (!('message' in found)) return found;
    reportDiagnostic(context, createImportError(span, found));
  } else {
    const problem = form === 'source' ? SOURCED_JAVASCRIPT : UNLINKED_JAVASCRIPT;
    reportDiagnostic(context, createImportError(span, problem));
  }
  return undefined;
}

const SOURCED_JAVASCRIPT: ImportProblem = {
  kind: 'invalid',
  message: '`source` cannot load JavaScript',
  hint: 'import it with `use`, in a `let` with an annotation',
};

const UNLINKED_JAVASCRIPT: ImportProblem = {
  kind: 'invalid',
  message: 'a capability profile or a file loaded at run time cannot import JavaScript',
  hint: 'import it in the script, or in a module that the script loads by a literal path',
};

export function createImportError(span: Span, { kind, message, hint }: ImportProblem): Diagnostic {
  return { severity: 'error', code: kind === 'missing' ? 'T0170' : 'T0171', span, message, hint };
}
