import { typeCheckFile, getExitStatus, type TypeCheckResult } from '../check/index.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';
import { InputError, isInputError, USAGE_STATUS } from '../link/input-error.ts';
import type { CheckedProgram } from '../link/modules.ts';
import type { Sources } from './sources.ts';

export interface ProgramOptions {
  /** The paths of the profiles that confine the program. */
  readonly capabilities?: readonly string[] | undefined;
  /** The source text has no file, as with `-c` or standard input. */
  readonly anonymous?: boolean | undefined;
  readonly hiddenShapes?: boolean | undefined;
  /** The script is built as a module, so a host receives its result and bindings. */
  readonly isImported?: boolean | undefined;
}

export function checkProgram(file: SourceFile, sources: Sources, options: ProgramOptions): CheckedProgram {
  const { capabilities = [], anonymous, hiddenShapes, isImported } = options;
  const { readModule, importResolver } = sources;
  const profiles = capabilities.map((path) => checkProfile(path, sources));
  const script = typeCheckFile(file, { readModule, importResolver, anonymous, hiddenShapes, isImported });
  const profileDiagnostics = profiles.flatMap(({ diagnostics }) => diagnostics);
  return {
    script,
    profiles,
    diagnostics: [...profileDiagnostics, ...script.diagnostics],
    status: getExitStatus(profileDiagnostics) === 0 ? getExitStatus(script.diagnostics) : USAGE_STATUS,
  };
}

function checkProfile(path: string, sources: Sources): TypeCheckResult {
  try {
    const {
      readModule,
      importResolver: { findLibrary },
    } = sources;
    return typeCheckFile(sources.read(path), {
      readModule,
      importResolver: { findLibrary },
      isImported: true,
    });
  } catch (thrown) {
    if (!isInputError(thrown)) throw thrown;
    throw new InputError(`--capabilities: ${thrown.message}`, USAGE_STATUS);
  }
}
