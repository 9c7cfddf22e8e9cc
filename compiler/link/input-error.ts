import { getErrorCode, getErrorDescription } from '../../runtime/os/descriptors.ts';

/** The exit status for invalid options or an invalid capability profile. */
export const USAGE_STATUS = 2;

/** An invalid request, such as the path of a missing file. Its message is a single line. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    message: string,
    /** The exit status of the command line. */
    readonly status = 1,
  ) {
    // A path may contain a line break.
    super(message.replaceAll('\n', '\\n').replaceAll('\r', '\\r'));
  }
}

/** Tests `name`, since each CLI bundle has its own copy of the class. */
export function isInputError(thrown: unknown): thrown is InputError {
  return thrown instanceof Error && thrown.name === 'InputError';
}

/** Calls `operation`, and converts an error into the `InputError` "cannot `action` '`path`': CAUSE". */
export function runFileOperation<T>(action: string, path: string, operation: () => T): T {
  try {
    return operation();
  } catch (thrown) {
    throw toFileError(action, path, thrown);
  }
}

/** Like `runFileOperation`, for the error `thrown` of an asynchronous operation. */
export function toFileError(action: string, path: string, thrown: unknown): InputError {
  if (isInputError(thrown)) return thrown;
  const cause = getErrorCode(thrown) === 'EISDIR' ? 'it is a directory' : getErrorDescription(thrown);
  return new InputError(`cannot ${action} '${path}': ${cause}`);
}
