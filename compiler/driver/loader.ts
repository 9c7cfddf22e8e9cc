import type { Loader } from '../../runtime/core/loader.ts';
import { typeCheckFile, getExitStatus } from '../check/index.ts';
import { generateUnit, printFunction } from '../emit/compile.ts';
import { isError, type SourceFile } from '../syntax/diagnostic.ts';
import { evaluateUnit, type Runtime } from './evaluate.ts';
import { isInputError } from '../link/input-error.ts';
import { decodeSource } from './sources.ts';

/**
 * Creates the loader that compiles ral files at run time. It does not link their modules statically, so that
 * the runtime reads each file under the active grant.
 */
export function createLoader(runtime: Runtime, { audit = false } = {}): Loader {
  const decodeOrFail = (path: string, bytes: Uint8Array): SourceFile => {
    try {
      return decodeSource(path, bytes);
    } catch (thrown) {
      throw isInputError(thrown) ? new runtime.Failure(thrown.message, undefined) : thrown;
    }
  };

  return (path, bytes, inherited, handledNames) => {
    const checked = typeCheckFile(decodeOrFail(path, bytes), {
      inherited,
      handledNames,
      openHandlers: true,
      isImported: true,
    });
    const error = checked.diagnostics.find(isError);
    if (error) {
      const status = getExitStatus(checked.diagnostics);
      throw new runtime.Failure(`${error.message} [${error.code}]`, error.span, { status, hint: error.hint });
    }
    return evaluateUnit(printFunction(generateUnit(checked, { target: 'loaded', audit })), runtime);
  };
}
