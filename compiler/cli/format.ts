/** The entry point of the CLI bundle for `fmt`. */
import { statSync } from 'node:fs';
import { trySystemCall } from '../../runtime/os/errors.ts';
import { readInputFile, readStandardInput, STDIN_NAME } from '../driver/file-snapshots.ts';
import { listSourcePaths } from '../driver/source-paths.ts';
import { decodeSource } from '../driver/sources.ts';
import { formatSource } from '../format/index.ts';
import { reportFailure } from './failure.ts';
import { replaceFile } from './replace-file.ts';
import { printDiagnostics } from './report.ts';
import { STDOUT, writeText } from './terminal.ts';
import { tuneV8IfLarge } from './v8-tuning.ts';

const SYNTAX_ERROR_STATUS = 2;

/** Formats the files and directories in `operands`, by default the working directory. Returns the exit status. */
export async function runFormatCommand(operands: readonly string[], { check = false }): Promise<number> {
  let status = 0;
  const reportError = (thrown: unknown): void => {
    status = Math.max(status, reportFailure(thrown));
  };
  const paths = (operands.length > 0 ? operands : ['.']).flatMap((operand) =>
    operand !== '-' && trySystemCall(() => statSync(operand).isDirectory())
      ? listSourcePaths(operand, reportError)
      : [operand],
  );
  for (const path of new Set(paths)) {
    try {
      status = Math.max(status, await formatFile(path, check));
    } catch (thrown) {
      reportError(thrown);
    }
  }
  return status;
}

async function formatFile(path: string, isCheck: boolean): Promise<number> {
  const isStandardInput = path === '-';
  const name = isStandardInput ? STDIN_NAME : path;
  const bytes = isStandardInput ? readStandardInput() : readInputFile(path);
  // `decodeSource` validates the size and the encoding, but drops the byte-order mark and the line endings.
  tuneV8IfLarge(decodeSource(name, bytes));
  const source = bytes.toString();
  const { output, diagnostics } = formatSource(name, source);
  if (output === undefined) {
    printDiagnostics(diagnostics);
    return SYNTAX_ERROR_STATUS;
  }
  if (isCheck) {
    if (output === source) return 0;
    writeText(STDOUT, `${name}\n`);
    return 1;
  }
  if (isStandardInput) writeText(STDOUT, output);
  else if (output !== source) await replaceFile(path, output);
  return 0;
}
