/** The compiler's backend: lowers, analyzes and emits a checked program. */

import { analyzeProgram, mayLinkAfterWriting } from '../analyze/program.ts';
import type { CheckedProgram, LoweringOptions } from '../lower/lowering.ts';
import { lowerProgram } from '../lower/program.ts';
import { emitUnit, type Unit } from './unit.ts';

export { printFunction } from './print.ts';
export { printModule, printModuleWithoutMap } from './print-module.ts';
export type { Unit };

export interface GenerateOptions extends LoweringOptions {
  /** Name source files relative to the entry, so that the output contains no absolute path. */
  readonly portable?: boolean | undefined;
  /** Recompile a linked module if its file has changed by the time it is loaded. */
  readonly rereadModules?: boolean | undefined;
}

export function generateUnit(checked: CheckedProgram, options: GenerateOptions): Unit {
  let program = analyzeProgram(lowerProgram(checked, options), options);
  if (options.rereadModules && mayLinkAfterWriting(program))
    program = analyzeProgram(lowerProgram(checked, options, ['rereading']), options);
  const names = program.sources.map(
    ({ file, location }) => [file, options.portable ? location : file.path] as const,
  );
  return emitUnit(program, new Map(names));
}
