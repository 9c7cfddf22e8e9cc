import { BacktrackingBound } from './backtracking.ts';
import { guardLeadingRepeats, hasNativeSemantics, toSource, translatePattern } from './native.ts';
import { parsePattern } from './parse.ts';
import type { PrecompiledPattern } from './patterns.ts';
import { PatternError } from './regex.ts';
import type { Pattern } from './tree.ts';

/**
 * Called by the compiler. Returns undefined if `text` is invalid, or if some input would need the linear
 * engine.
 */
export function precompilePattern(text: string): PrecompiledPattern | undefined {
  try {
    return translateIfLinear(parsePattern(text));
  } catch (error) {
    if (error instanceof PatternError) return undefined;
    throw error;
  }
}

function translateIfLinear(pattern: Pattern): PrecompiledPattern | undefined {
  if (!hasNativeSemantics(pattern.root)) return undefined;
  const bound = new BacktrackingBound(pattern.root);
  if (bound.allowsLength(Infinity)) return translatePattern(pattern);
  const guarded = guardLeadingRepeats(pattern.root);
  if (!new BacktrackingBound(guarded).allowsLength(Infinity)) return undefined;
  return {
    ...translatePattern(pattern),
    guard: { source: toSource(guarded), maxUnguardedLength: bound.provenLength },
  };
}
