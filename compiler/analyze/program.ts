/** Runs the analyses that the target of a lowered program requires. */
import type { Feature } from '../lower/features.ts';
import { Effect } from '../lower/ir.ts';
import type * as ir from '../lower/ir.ts';
import type { LoweringOptions } from '../lower/lowering.ts';
import type { LoweredProgram } from '../lower/program.ts';
import { getOperands } from '../lower/traverse.ts';
import { analyzeCallGraph, type Analysis } from './index.ts';
import { createLibraryEntry, type LibraryEntry } from './library/entry.ts';

/** For a library, `entry` is the function that an import evaluates. Other targets have no `exports`. */
export interface AnalyzedProgram extends LoweredProgram, LibraryEntry {
  readonly analysis: Analysis;
  /** The features found by lowering and by the analysis. */
  readonly features: ReadonlySet<Feature>;
}

/** The effects of the separately compiled code that can call each target and pass functions to it. */
const FOREIGN_EFFECTS = {
  script: Effect.None,
  library: Effect.All & ~Effect.ChangesShell,
  loaded: Effect.All,
};

export function analyzeProgram(lowered: LoweredProgram, options: LoweringOptions): AnalyzedProgram {
  const analyzeFrom = (entry: ir.Fn): Analysis =>
    analyzeCallGraph(lowered.modules, entry, {
      foreignEffects: FOREIGN_EFFECTS[options.target],
      specialize: options.specialize !== false,
      entryNeverYields: entry !== lowered.entry,
    });
  const { entry, exports, warnings }: LibraryEntry =
    options.target === 'library'
      ? createLibraryEntry(lowered, analyzeFrom(lowered.entry))
      : { entry: lowered.entry, exports: [], warnings: [] };
  const analysis = analyzeFrom(entry);
  const features = new Set([...lowered.features, ...analysis.features]);
  return { ...lowered, entry, exports, warnings, analysis, features };
}

/**
 * Whether the program may load a linked module after it has written a file. Every file write suspends,
 * so the modules that it loads before its first suspension are unchanged.
 */
export function mayLinkAfterWriting({ entry, analysis }: AnalyzedProgram): boolean {
  const effects = getOperands(entry.body).map(analysis.getEffects);
  const firstWriteIndex = effects.findIndex((effect) => effect & Effect.Suspends);
  return firstWriteIndex >= 0 && effects.slice(firstWriteIndex).some((effect) => effect & Effect.Links);
}
