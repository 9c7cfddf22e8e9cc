import { memoize } from '../../../base/memoize.ts';
import { processState } from '../../../base/process-state.ts';
import { BacktrackingBound } from './backtracking.ts';
import { createGuardedEngine, type Engine } from './engine.ts';
import { createLinearEngine } from './linear.ts';
import { guardLeadingRepeats, hasNativeSemantics, toSource, translatePattern } from './native.ts';
import { parsePattern } from './parse.ts';
import { createMaxMatchLength } from './match-length.ts';
import { Regex } from './regex.ts';

/**
 * Enables patterns that were not precompiled. A program that does not call this bundles neither the parser
 * nor RE2.
 */
export function enableLinearRegex(): void {
  processState.compileRegex = compileRegex;
}

/** Selects per input the fastest engine with a bounded cost: the native one, the guarded native one, or RE2. */
export function compileRegex(text: string): Regex {
  const pattern = parsePattern(text);
  const { root } = pattern;
  const translation = translatePattern(pattern);
  const linear = createLinearEngine(pattern);
  if (!hasNativeSemantics(root)) return new Regex(translation, () => false, linear);

  const bound = new BacktrackingBound(root);
  const getGuardedVariant = memoize(() => {
    const guarded = guardLeadingRepeats(root);
    const engine = createGuardedEngine(translation.source, toSource(guarded));
    return { engine, bound: new BacktrackingBound(guarded), getMaxLength: createMaxMatchLength(root) };
  });
  const fallback: Engine = (subject) => {
    const { engine, bound, getMaxLength } = getGuardedVariant();
    return bound.allowsLength(subject.length) || bound.allowsLength(getMaxLength(subject))
      ? engine(subject)
      : linear(subject);
  };
  return new Regex(translation, (length) => bound.allowsLength(length), fallback);
}
