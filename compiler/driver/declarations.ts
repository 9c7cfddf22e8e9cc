import type { CompileResult } from './options.ts';
import { getDeclarationsPath } from '../link/paths.ts';
import { hasFileContent, type OutputFile } from '../link/output.ts';

/** Returns the `.d.ral.ts` file for `script`, or undefined if compilation failed or the file is up to date. */
export function findStaleDeclarations(script: string, { output }: CompileResult): OutputFile | undefined {
  const path = getDeclarationsPath(script);
  return !output || hasFileContent(path, output.declarations)
    ? undefined
    : { path, content: output.declarations };
}
