import { compile } from '../driver/index.ts';
import { findStaleDeclarations } from '../driver/declarations.ts';
import { writeOutputs } from '../link/output.ts';
import { reportFailure } from './failure.ts';
import { printDiagnostics } from './report.ts';
import { printMessage } from './terminal.ts';

/** Writes the declarations with which `tsc` resolves `import … from './lib.ral'`. `check` only verifies them. */
export function runTypesCommand(paths: readonly string[], { check = false }): number {
  const statuses = paths.map((path) => {
    try {
      const result = compile(path);
      printDiagnostics(result.diagnostics);
      const stale = findStaleDeclarations(path, result);
      if (!stale) return result.status;
      if (check) printMessage(`'${stale.path}' is missing or out of date; run ralc types without --check`);
      else writeOutputs([stale], result.dependencies);
      return check ? 1 : 0;
    } catch (thrown) {
      return reportFailure(thrown);
    }
  });
  return Math.max(...statuses);
}
