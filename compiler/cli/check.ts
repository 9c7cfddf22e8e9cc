import { deduplicateDiagnostics, type Diagnostic } from '../syntax/diagnostic.ts';
import { checkProgram } from '../driver/program.ts';
import { readStandardInput, STDIN_NAME } from '../driver/file-snapshots.ts';
import { decodeSource, Sources } from '../driver/sources.ts';
import { FORMATS } from './check-formats.ts';
import { reportFailure } from './failure.ts';
import { tuneV8IfLarge } from './v8-tuning.ts';

interface CheckOptions {
  readonly format: keyof typeof FORMATS;
  readonly hiddenShapes?: boolean;
  readonly denyWarnings?: boolean;
}

export function runCheckCommand(paths: readonly string[], options: CheckOptions): number {
  const { format, hiddenShapes, denyWarnings } = options;
  const sources = new Sources();
  const diagnostics: (readonly Diagnostic[])[] = [];
  let status = 0;
  for (const path of paths) {
    try {
      const anonymous = path === '-';
      const file = anonymous ? decodeSource(STDIN_NAME, readStandardInput()) : sources.read(path);
      tuneV8IfLarge(file);
      const program = checkProgram(file, sources, { anonymous, hiddenShapes });
      diagnostics.push(program.diagnostics);
      status = Math.max(status, program.status, denyWarnings && program.diagnostics.length > 0 ? 1 : 0);
    } catch (thrown) {
      status = Math.max(status, reportFailure(thrown));
    }
  }
  FORMATS[format](deduplicateDiagnostics(diagnostics.flat()));
  return status;
}
