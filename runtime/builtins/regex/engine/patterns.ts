import { processState } from '../../../base/process-state.ts';
import { createGuardedEngine, createNativeEngine } from './engine.ts';
import { Regex, type Translation } from './regex.ts';

/** A pattern that the compiler has proved the native engine to match in linear time on every input. */
export interface PrecompiledPattern extends Translation {
  /** Present if an input longer than `maxUnguardedLength` requires this guarded form of the pattern. */
  readonly guard?: { readonly source: string; readonly maxUnguardedLength: number };
}

declare module '../../../base/process-state.ts' {
  interface ProcessState {
    /** Compiles a pattern that was not precompiled. Set only in a program that may have one. */
    compileRegex?: (pattern: string) => Regex;
  }
}

const CACHE_SIZE = 500;
const precompiledPatterns = /* @__PURE__ */ new Map<string, PrecompiledPattern>();
const regexCache = /* @__PURE__ */ new Map<string, Regex>();

/**
 * Registers a precompiled pattern. A program that has no others bundles neither the parser nor the linear
 * engine.
 */
export function definePattern(text: string, pattern: PrecompiledPattern): void {
  precompiledPatterns.set(text, pattern);
}

export function getRegex(text: string): Regex {
  return regexCache.get(text) ?? compileAndCache(text);
}

function compileAndCache(text: string): Regex {
  const precompiled = precompiledPatterns.get(text);
  const regex = precompiled ? createPrecompiledRegex(precompiled) : processState.compileRegex!(text);
  if (regexCache.size >= CACHE_SIZE) regexCache.clear();
  regexCache.set(text, regex);
  return regex;
}

export function createPrecompiledRegex(pattern: PrecompiledPattern): Regex {
  const { source, guard } = pattern;
  const maxLength = guard?.maxUnguardedLength ?? Infinity;
  const fallback = guard ? createGuardedEngine(source, guard.source) : createNativeEngine(source);
  return new Regex(pattern, (length) => length <= maxLength, fallback);
}
