import { typeCheckFile } from '../../../compiler/check/index.ts';
import { generateUnit, printFunction } from '../../../compiler/emit/compile.ts';
import { isError } from '../../../compiler/syntax/diagnostic.ts';
import { createSourceFile } from '../../../runtime/base/site.ts';

/**
 * Compiles `text` and parses the emitted code with V8, without running it. Returns the first error, if
 * any.
 */
export function compileText(text: string) {
  const checked = typeCheckFile(createSourceFile('main.ral', text));
  const error = checked.diagnostics.find(isError);
  if (!error) new Function('runtime', printFunction(generateUnit(checked, { target: 'script' })));
  return error;
}
