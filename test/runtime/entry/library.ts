import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, renderDiagnostic } from '../../../compiler/driver/index.ts';
import { ROOT, createScratchDirectory } from '../../support/processes.ts';

export function compileLibrary(source: string) {
  const directory = createScratchDirectory({ 'lib.ral': source });
  const runtimeSpecifier = join(ROOT, 'runtime/package.ts');
  return { directory, ...compile(join(directory, 'lib.ral'), { runtimeSpecifier }) };
}

/** Compiles `source` as a library and imports the module into the test process. */
export async function importLibrary(source: string) {
  const { directory, output, diagnostics } = compileLibrary(source);
  if (!output) throw new Error(diagnostics.map((diagnostic) => renderDiagnostic(diagnostic)).join('\n'));
  writeFileSync(join(directory, 'lib.mjs'), output.code);
  return import(join(directory, 'lib.mjs'));
}

/** Returns a callback for the `stdout` or `stderr` option that accumulates the output in its `text` property. */
export function createCollector() {
  const appendText = (text: string) => void (appendText.text += text);
  appendText.text = '';
  return appendText;
}
